"""Findings laid out for reading. It needs no database: pages, PDFs and `scan --html` all share it."""
