"""Fact cards about match scores."""
