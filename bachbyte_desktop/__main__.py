"""Lets "python -m bachbyte_desktop" stand for the bachbyte command."""

import multiprocessing
import sys

from bachbyte_desktop.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a frozen build starts its workers through this file
    sys.exit(main())
