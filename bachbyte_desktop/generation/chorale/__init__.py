"""The Bach style: from a request to sketches for a four-part model, and back to notes."""
