#!/usr/bin/env python
"""Django's usual entry point; the same as the `plagcheck` command."""

from plagcheck.cli import main

if __name__ == "__main__":
    main()
