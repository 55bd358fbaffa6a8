"""The working of the bridge odds, in words and tables."""
