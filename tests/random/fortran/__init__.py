"""Random programs in Fortran."""
