"""Internal: a calculator for each odds model. `trainer odds` and the Analyse screen both run these."""
