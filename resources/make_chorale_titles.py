"""Writes chorale_titles.json from music21's lists, so that the window need not import music21."""

import json
from pathlib import Path

from music21.corpus.chorales import ChoraleListRKBWV


def titles() -> dict[str, str]:
    listed = ChoraleListRKBWV().byBWV.items()
    return {bwv: entry["title"].replace("AAch", "Ach") for bwv, entry in listed}  # a slip there


if __name__ == "__main__":
    text = json.dumps(titles(), ensure_ascii=False, indent=0, sort_keys=True)
    Path(__file__).with_name("chorale_titles.json").write_text(text + "\n", encoding="utf-8")
