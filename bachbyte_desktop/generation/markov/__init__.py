"""Markov chains whose states are whole chords."""
