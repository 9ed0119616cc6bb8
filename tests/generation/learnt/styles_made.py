"""Small styles for tests, and the notes that they write."""

from functools import cache

from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.material import Material, Source, typed_source
from bachbyte_desktop.generation.learnt.phrases import phrases_of
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.score.edits import notes_with
from tests.pieces import piece

TUNES = """key: C major
C4 E G:2 F:1/2 E:1/2 D C:2
E4 F G A G:2 E C D:2 C:2
G3 C4 C D E:3/2 D:1/2 C:2
C5 B4 A G F E D:2 G3 B C4:2
E4:1/2 F:1/2 G E C D E F:1/2 D:1/2 B3 C4:4
"""
HYMN = (
    "E4 F4 G4 G4 A4 G4 F4 E4 E4 D4 C4 F4 E4 D4 C4:2",
    "C4 C4 D4 E4 F4 E4 D4 C4 C4 B3 A3 C4 C4 B3 G3:2",
    "G3 A3 B3 C4 C4 C4 B3 G3 G3 G3 E3 A3 G3 F3 E3:2",
    "C3 F3 G3 C3 F3 C3 G2 C3 C3 G2 A2 F2 G2 G2 C3:2",
)


@cache
def typed(text=TUNES, name="tunes"):
    return learnt(Material(name, (typed_source("Typed phrases", text)[0],)))


@cache
def hymn(lines=HYMN):
    return learnt(Material("hymn", (Source("A hymn", tuple(phrases_of(piece(*lines)))),)))


def take(request, style, **settings):
    """Return one take in a built-in style, given by name, or in one that is saved first."""
    name = style if isinstance(style, str) else save_style(style, replacing=style.name)
    return generate(request, Settings(name, takes=1, **settings))[0]


def new_notes(made, track_index=0):
    return notes_with(made.score, made.ids)[track_index]
