"""Internal: reasons and figures, for the drills, Analyse, the commands and the API."""
