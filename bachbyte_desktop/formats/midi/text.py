"""Text events, which do not say how they are encoded."""

from bachbyte_desktop.score.midi_messages import contents_of, meta


def text_of(data: bytes) -> str:
    """Read a text event, which does not say how it is encoded."""
    # These bytes would pass for UTF-16 and for an old Mac's line ends.
    contents = contents_of(data).lstrip(b"\xfe\xff").replace(b"\0", b"").replace(b"\r", b"\n")
    if contents.isascii():
        return contents.decode()
    from ftfy import guess_bytes  # slow to import, and seldom needed

    return guess_bytes(contents)[0].removeprefix("\ufeff")


def text_event(kind: bytes, text: str) -> bytes:
    return meta(kind, text.encode(errors="replace"))
