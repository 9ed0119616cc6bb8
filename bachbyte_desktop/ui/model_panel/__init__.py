"""The Model panel, which shows why a chain or a network picks the next note."""
