/* The numbers in a line of output, as C and Fortran print them. A line ends at a newline or a NUL. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_NUMBERS_H
#define ACCC_FRONTEND_TUNE_MEASURE_NUMBERS_H

#include <stdbool.h>

typedef struct Tolerance {
    double relative, absolute;
    bool covers_integers; /* Otherwise two integers must be equal: a count or a checksum has no rounding. */
} Tolerance;

/* The amount of white space does not count, since it changes with the width of a number. */
bool numbers_lines_agree(const char *line, const char *other_line, Tolerance tolerance);

/* The largest magnitude of a number that is not an integer, or 0. */
double numbers_largest_real(const char *line);

/* Returns -1 if there is none. */
double numbers_first(const char *line);

#endif
