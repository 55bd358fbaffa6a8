"""Two rolls of look-ahead from one board, which serves every score and cube."""
