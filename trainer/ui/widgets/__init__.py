"""Widgets that draw a state and hold no rules."""
