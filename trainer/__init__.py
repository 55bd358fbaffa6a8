"""Cube & Suit Trainer. The public Python API is `trainer.api`; every other module is internal."""

__version__ = "1.0.0"
