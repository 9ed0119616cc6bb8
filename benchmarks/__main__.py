"""Run the named benchmarks, or all of them, and print their figures as Markdown tables."""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.figures import UnavailableError

TOPICS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef run(" in path.read_text()
)


def report(topic: str) -> bool:
    """Print one topic's figures and say whether they all hold."""
    print(f"\n### {topic}\n\n| Figure | Measured | Target |\n|---|---|---|")
    holds = True
    try:
        for figure in importlib.import_module(f"benchmarks.{topic}").run():
            print(figure, flush=True)
            holds &= figure.holds
    except UnavailableError as reason:
        print(f"\nThe rest is skipped: {reason}.")
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    topics = parser.parse_args().topics or TOPICS
    if unknown := set(topics) - set(TOPICS):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
    # Off screen, Qt warns of every window's size hints.
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    if len(topics) == 1:
        return 0 if report(topics[0]) else 1
    # A process each, so that no topic warms caches or holds memory for the next.
    return max(subprocess.call([sys.executable, "-m", "benchmarks", topic]) for topic in topics)


if __name__ == "__main__":
    sys.exit(main())
