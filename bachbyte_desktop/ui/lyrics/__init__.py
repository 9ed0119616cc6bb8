"""Typing verses, and editing single syllables under the roll."""
