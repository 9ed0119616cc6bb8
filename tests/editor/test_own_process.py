import pytest

from bachbyte_desktop.editor.own_process import in_own_process
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.progress import unwatched


def test_a_refusal_comes_back_in_its_own_words(tmp_path):
    with pytest.raises(BachByteError, match="there is no such file"):
        in_own_process(read_file, tmp_path / "missing.mid", progress=unwatched)
