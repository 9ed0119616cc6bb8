"""The colours of the light and the dark theme. Nothing else names a colour."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QGuiApplication


@dataclass(frozen=True, eq=False)
class Colours:
    # The frame
    window: QColor
    panel: QColor
    field: QColor
    hover: QColor
    border: QColor
    text: QColor
    quiet_text: QColor
    disabled_text: QColor
    accent: QColor
    accent_hover: QColor
    accent_wash: QColor
    on_accent: QColor
    problem: QColor
    problem_wash: QColor
    # The roll
    row_in_scale: QColor
    row_out_of_scale: QColor
    grid_line: QColor
    beat_line: QColor
    bar_line: QColor
    white_key: QColor
    black_key: QColor
    key_text: QColor
    playhead: QColor
    selected_outline: QColor
    note_text: QColor
    # After Okabe and Ito's set, which stays distinct under every common colour blindness.
    voices: tuple[QColor, ...]

    def voice(self, track_index: int) -> QColor:
        return self.voices[track_index % len(self.voices)]


def _colours(voices: str, **named: str) -> Colours:
    return Colours(
        voices=tuple(map(QColor, voices.split())),
        **{name: QColor(code) for name, code in named.items()},
    )


DARK = _colours(
    window="#15171c",
    panel="#1d2027",
    field="#2a2e38",
    hover="#363b48",
    border="#323743",
    text="#e7e9ee",
    quiet_text="#a0a7b6",
    disabled_text="#666d7c",
    accent="#8f9bff",
    accent_hover="#a8b1ff",
    accent_wash="#313759",
    on_accent="#11132b",
    problem="#ffb86b",
    problem_wash="#42301c",
    row_in_scale="#22252d",
    row_out_of_scale="#191b21",
    grid_line="#282c35",
    beat_line="#313641",
    bar_line="#4f5667",
    white_key="#d9dce3",
    black_key="#23262e",
    key_text="#3b4150",
    playhead="#ff6b6b",
    selected_outline="#ffffff",
    note_text="#11131a",
    voices="#f2b02e #62bdf2 #27bd93 #dc8fba #f0e442 #f07c33 #7f9cf5 #b4bac6",
)
LIGHT = _colours(
    window="#e9ebf0",
    panel="#f7f8fa",
    field="#e8eaf0",
    hover="#dadde6",
    border="#d3d7e0",
    text="#1b1e26",
    quiet_text="#575f70",
    disabled_text="#9aa0ad",
    accent="#4550d6",
    accent_hover="#3640b8",
    accent_wash="#dde0fb",
    on_accent="#ffffff",
    problem="#8f4a00",
    problem_wash="#ffecd1",
    row_in_scale="#ffffff",
    row_out_of_scale="#f0f2f6",
    grid_line="#eaecf1",
    beat_line="#d9dce4",
    bar_line="#a6adbc",
    white_key="#ffffff",
    black_key="#3a3f4c",
    key_text="#575f70",
    playhead="#d92b2b",
    selected_outline="#11131a",
    note_text="#11131a",
    voices="#e69f00 #4aa8e0 #12a87e #cc79a7 #c4b800 #e8701a #6d8be8 #949bab",
)


def colours() -> Colours:
    """Return the theme in force. Every widget is repainted when it changes."""
    return DARK if QGuiApplication.palette().window().color() == DARK.window else LIGHT


def faint(colour: QColor, opacity: float) -> QColor:
    colour = QColor(colour)
    colour.setAlphaF(opacity)
    return colour


def mixed(colour: QColor, other: QColor, share_of_other: float) -> QColor:
    ours, theirs = ((each.red(), each.green(), each.blue()) for each in (colour, other))
    return QColor(*(round(a + share_of_other * (b - a)) for a, b in zip(ours, theirs, strict=True)))
