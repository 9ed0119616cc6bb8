"""What the mouse does in the roll. Each gesture previews as it goes, then commits once."""
