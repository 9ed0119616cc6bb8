"""The piano roll: notes, keyboard, ruler and lanes, all painted from one scene."""
