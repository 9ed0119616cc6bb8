"""Text events, which do not say how they are encoded."""

from bachbyte_desktop.score.midi_messages import contents_of, meta


def text_of(data: bytes) -> str:
    from ftfy import guess_bytes  # slow to import, and writing seldom needs it

    # After a line feed it reads UTF-8 or Windows-1252, and never UTF-16 or an old Mac's text.
    text, _ = guess_bytes(b"\n" + contents_of(data))
    return text[1:].replace("\0", "").replace("\r", "\n").removeprefix("\ufeff")


def text_event(kind: bytes, text: str) -> bytes:
    return meta(kind, text.encode(errors="replace"))
