"""Writes the reference files that follow from the code. Run as `make generate`."""
