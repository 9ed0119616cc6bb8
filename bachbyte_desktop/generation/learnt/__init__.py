"""Styles that are learnt inside the app, from the user's phrases or from a raga's."""
