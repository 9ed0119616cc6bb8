"""Keys, spelling, chords and voice leading: light enough to run on every edit."""
