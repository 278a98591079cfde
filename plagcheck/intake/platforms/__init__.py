"""The bulk downloads of learning platforms.

Each module's `claim` adds the files that it recognises to the sorting, and returns the others.
"""
