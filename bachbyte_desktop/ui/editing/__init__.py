"""Editing commands in the window: their toolbar sections and their small dialogs."""
