"""Standard MIDI files. Whatever the user does not edit is written back as it was read."""
