"""A match turn by turn: its record, its rules, and the rating of its cube decisions."""
