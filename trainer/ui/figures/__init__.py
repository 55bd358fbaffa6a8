"""A view for every figure of a question or an explanation."""
