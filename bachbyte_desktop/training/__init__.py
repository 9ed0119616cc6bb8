"""Builds the Bach models in resources/. Nothing imports this package."""
