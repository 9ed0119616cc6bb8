"""The choices for printing."""

from dataclasses import dataclass
from typing import Literal

LayoutChoice = Literal["auto", "hymn", "open"]
LAYOUTS: dict[LayoutChoice, str] = {
    "auto": "Automatic",
    "hymn": "Hymn on two staves",
    "open": "Open score",
}
# Width and height, in hundredths of a millimetre.
PAPERS = {"A4": (21000, 29700), "Letter": (21590, 27940)}
SIZES = {"Small": 0.8, "Normal": 0.95, "Large": 1.2}


@dataclass(frozen=True)
class PageSetup:
    paper: str = "A4"
    layout: LayoutChoice = "auto"
    size: str = "Normal"
