"""The engraved score under the roll."""
