"""Lets "python -m bachbyte_desktop" stand for the bachbyte command."""

import sys

from bachbyte_desktop.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # such a build starts its workers through this file
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
