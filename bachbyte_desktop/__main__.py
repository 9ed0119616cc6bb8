"""Lets "python -m bachbyte_desktop" stand for the bachbyte command."""

import sys

from bachbyte_desktop.cli import main

if __name__ == "__main__":
    sys.exit(main())
