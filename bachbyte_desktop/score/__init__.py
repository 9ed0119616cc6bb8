"""The immutable piece, and edits as functions from score to score."""
