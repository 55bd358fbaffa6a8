"""The Course screen."""
