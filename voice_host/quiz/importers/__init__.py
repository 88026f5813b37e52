"""Questions that people bring: reading their files, and keeping what was read."""
