import select
import subprocess
import sys

import pytest

# Run as a program, so that the work can be imported by the process that it starts.
APP = """
import os
from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import unwatched

def process_id(progress):
    return os.getpid()

def crash(progress):
    os._exit(1)

if __name__ == "__main__":
    warm = WarmProcess()
    first = warm.call(process_id, progress=unwatched)
    print(first == warm.call(process_id, progress=unwatched) != os.getpid())
    try:
        warm.call(crash, progress=unwatched)
    except BachByteError as failure:
        print("stopped early" in str(failure))
    print(first != warm.call(process_id, progress=unwatched), flush=True)
    input()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it waits on a pipe with select")
def test_it_stays_warm_outlives_a_crash_and_ends_with_a_killed_app(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "app.py"], text=True, **pipes) as app:
        assert [app.stdout.readline() for _ in range(3)] == ["True\n"] * 3
        app.kill()
        # The pipe ends only when every process that shares it has.
        assert select.select([app.stdout], [], [], 20)[0]
        assert app.stdout.read() == ""
