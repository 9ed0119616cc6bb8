"""Compose, continue, harmonize and fill, which differ only in the request that they build."""
