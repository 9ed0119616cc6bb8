"""Turning a score into pages."""
