"""The two studies' methods: a gated aspect detector, and a bag-of-words SVM for polarity."""

from aspectstream.engines.classic.engine import ClassicEngine

__all__ = ["ClassicEngine"]
