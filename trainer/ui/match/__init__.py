"""The cube match, and the report of any match."""
