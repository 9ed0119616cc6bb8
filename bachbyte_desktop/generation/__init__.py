"""Answering a request for music with takes from a Markov chain or a network."""
