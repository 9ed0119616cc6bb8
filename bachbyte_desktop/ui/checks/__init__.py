"""Faults of part writing, in the roll and in a list, and the lane of chords."""
