"""Dosoula et al., "Detection of Multiple Implicit Features per Sentence in Consumer Review Data"."""
