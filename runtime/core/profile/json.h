/* Strings and numbers as JSON has them, whatever the program's locale. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_JSON_H
#define ACCC_RUNTIME_CORE_PROFILE_JSON_H

#include <stdio.h>

enum { NUMBER_TEXT_SIZE = 48 };

/* Rounds to so many decimals. A negative value is taken as 0. Returns `text`. */
const char *decimal_text(double value, int decimals, char text[NUMBER_TEXT_SIZE]);

void print_json_string(FILE *out, const char *string);

#endif
