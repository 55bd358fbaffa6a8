"""Internal: what the drills on real boards share: dealing, the starter bank and grading."""
