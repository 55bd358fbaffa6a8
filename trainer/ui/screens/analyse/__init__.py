"""The Analyse screen and its tabs."""
