"""Turning a score into sound through FluidSynth, live or into a file."""
