"""The one kind of failure that users are shown."""


class BachByteError(Exception):
    """A failure whose message is one plain sentence for a musician, naming the cause."""
