"""How the window looks: one palette in light and dark, a style sheet and icons."""
