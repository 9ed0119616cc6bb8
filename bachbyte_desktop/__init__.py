"""BachByte Desktop: write a phrase, and have it continued in the style of Bach."""
