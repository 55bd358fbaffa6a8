"""Internal: what the bridge-odds drills and calculators share."""
