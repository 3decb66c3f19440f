"""Build, serve, test and measure Life Lab. Each command sets up what it needs by itself."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - the older Python is the one that must be told
        sys.exit("Life Lab needs Python 3.11 or newer: https://www.python.org/downloads/")
    from pathlib import Path

    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from tools.commands import main
    from tools.project import exit_with

    exit_with(main)
