"""`python -m lifelab` is the `lifelab` command."""

from lifelab.cli import main

if __name__ == "__main__":  # A sweep's processes import this module again.
    raise SystemExit(main())
