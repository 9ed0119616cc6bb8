"""The bachbyte command: it opens the window, or runs one of the commands that need none."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from bachbyte_desktop.errors import BachByteError

# Each command's module, which has add_arguments(parser) and run(arguments), and its summary.
# Only the one that is asked for is imported.
COMMANDS = {
    "compose": ("compose", "write a whole new piece"),
    "continue": ("continue_phrase", "go on from the end of a phrase"),
    "harmonize": ("harmonize", "write the other voices around a melody"),
    "fill": ("fill", "rewrite chosen bars and voices"),
    "convert": ("convert", "write a piece in another format"),
    "learn": ("learn", "make a style from files or typed phrases"),
    "check": ("check", "list the faults in the voice leading"),
}
_FAILED = 1
_INTERRUPTED = 130


def main(words: Sequence[str] | None = None) -> int:
    """Return 0 on success and 1 on failure. Wrong usage exits with 2."""
    # The models' matrices are small: more threads only cost time, most of all to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Windows gives pipes and files an encoding that has no sharp or flat.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    words = sys.argv[1:] if words is None else words
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:])
        return _run_window(words)
    except BachByteError as failure:
        print("bachbyte:", *str(failure).splitlines(), file=sys.stderr)
        return _FAILED
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would fail again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run_command(name: str, words: Sequence[str]) -> int:
    module_name, summary = COMMANDS[name]
    command = import_module(f"{__name__}.{module_name}")
    parser = argparse.ArgumentParser(f"bachbyte {name}", description=f"{summary.capitalize()}.")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))
    return 0


def _run_window(words: Sequence[str]) -> int:
    summaries = "\n".join(f"  {name:<11} {summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "bachbyte",
        usage="bachbyte [FILE]\n       bachbyte COMMAND ...",
        description="Write a phrase, and have it continued in the style of Bach.",
        epilog=f'commands, which need no display (see "bachbyte COMMAND --help"):\n{summaries}',
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="open it in the window")
    if words and words[0].isalpha() and not os.path.lexists(words[0]):
        parser.error(f'"{words[0]}" is not a file or a command ({", ".join(COMMANDS)})')
    arguments = parser.parse_args(words)
    from bachbyte_desktop.app import open_window

    return open_window(arguments.file)
