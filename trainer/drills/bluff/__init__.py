"""Wrong doubles that pay against an opponent who errs, after Douglas Zare's "Woolsey's Rule"."""
