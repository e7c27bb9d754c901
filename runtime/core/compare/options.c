#include "runtime/core/compare/options.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/settings.h"

#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Returns false unless a number that is not negative stands at `*text`. */
static bool read_tolerance(char **text, locale_t locale, double *value) {
    const char *start = *text;
    *value = strtod_l(start, text, locale);
    return *text != start && *value >= 0;
}

static void read_tolerances(Tolerance *tolerance) {
    char text[SETTING_SIZE], *rest = text;
    if (!setting_text("ACCC_COMPARE_TOLERANCE", text))
        return;
    locale_t locale = newlocale(LC_ALL_MASK, "C", NULL);
    bool is_valid = read_tolerance(&rest, locale, &tolerance->relative);
    if (is_valid && *rest == ',') {
        rest++;
        is_valid = read_tolerance(&rest, locale, &tolerance->absolute);
    }
    freelocale(locale);
    if (!is_valid || *rest)
        fail("ACCC_COMPARE_TOLERANCE is '%s', but must be RELATIVE or RELATIVE,ABSOLUTE, such as 1e-6,1e-12", text);
}

CompareOptions read_compare_options(void) {
    char text[SETTING_SIZE];
    if (!setting_is_on("ACCC_COMPARE") || !setting_text("ACCC_COMPARE", text))
        return (CompareOptions){0};
    CompareOptions options = {.is_on = true,
                              .stops = strcmp(text, "stop") == 0,
                              .most_runs = setting_number("ACCC_COMPARE_RUNS", 1, INT_MAX),
                              .tolerance = {.relative = -1}};
    if (!options.stops && strcmp(text, "1") != 0)
        fail("ACCC_COMPARE is '%s', but must be 0, 1 or stop", text);
    read_tolerances(&options.tolerance);
    return options;
}
