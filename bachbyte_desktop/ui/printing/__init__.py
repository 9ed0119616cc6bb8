"""Printing, print preview and PDF."""
