"""Writes compressed MusicXML: the score in a zip archive, with a listing that names it."""

import io
import zipfile

from bachbyte_desktop.formats.limits import check_size
from bachbyte_desktop.formats.musicxml import writer
from bachbyte_desktop.formats.musicxml.vocabulary import CONTAINER_PATH
from bachbyte_desktop.formats.outcome import Written
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.piece import Score

_SCORE_PATH = "score.musicxml"
_LISTING = f"""<?xml version="1.0" encoding="UTF-8"?>
<container>
  <rootfiles>
    <rootfile full-path="{_SCORE_PATH}" media-type="application/vnd.recordare.musicxml+xml"/>
  </rootfiles>
</container>
"""


def write(score: Score, progress: Progress = unwatched) -> Written:
    data, notices = writer.write(score, progress)
    check_size(len(data), " once unzipped")
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        # Bare ZipInfos carry no date, so that one piece always gives the same bytes.
        archive.writestr(zipfile.ZipInfo("mimetype"), "application/vnd.recordare.musicxml")
        archive.writestr(zipfile.ZipInfo(CONTAINER_PATH), _LISTING, zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo(_SCORE_PATH), data, zipfile.ZIP_DEFLATED)
    return Written(zipped.getvalue(), notices)
