"""Making, choosing and keeping styles in the window."""
