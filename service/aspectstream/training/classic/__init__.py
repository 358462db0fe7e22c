"""Training the classic engine, with scikit-learn."""

from aspectstream.training.classic.trainer import train_classic

__all__ = ["train_classic"]
