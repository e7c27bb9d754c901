"""Random programs in C."""
