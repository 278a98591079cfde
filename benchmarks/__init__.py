"""Timings of each feature through each interface, as ratios within one run. See docs/performance.md."""
