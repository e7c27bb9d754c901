"""Loop nests for the optimiser, described once for both languages."""
