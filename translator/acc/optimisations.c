#include "translator/acc/optimisations.h"

#include <assert.h>
#include <string.h>

static const char *optimisations[] = {
    /* Finding parallel loops. */
    "dependence",
    "distribute",
    "fold",
    "inline",
    "merge",
    "outer-parallel",
    "reorder",
    "substitute",
    "versions",
    "strict-aliasing",
    /* Data. */
    "sections",
    /* Mapping loops to threads. */
    "separate",
    "override",
    "collapse",
    "interchange",
    "spread",
    "guards",
    "walk",
    "points",
    "align",
    "narrow",
    "addresses",
    "occupancy",
    /* Reuse. */
    "products",
    "sums",
    "streams",
    "cache",
    "tile",
    /* Overheads. */
    "defer",
    "graph",
    "host-results",
    "initial-values",
    "join",
    "last-gang",
    "late-combine",
    "rsqrt",
    /* PEZY-SC. */
    "windows",
    "loads",
    "unroll",
    "chgthread",
    /* Processors. */
    "jam",
    "strips",
    "grain",
    "extremes",
    "wide-vectors",
    /* MN-Core. */
    "anneal",
};

StringList optimisation_names(void) {
    return (StringList){optimisations, COUNT_OF(optimisations), COUNT_OF(optimisations)};
}

bool is_optimisation(const char *name) {
    for (int i = 0; i < COUNT_OF(optimisations); i++)
        if (strcmp(optimisations[i], name) == 0)
            return true;
    return false;
}

bool is_optimisation_on(StringList disabled, const char *name) {
    assert(is_optimisation(name));
    LIST_FOR (entry, disabled)
        if (strcmp(entry, name) == 0)
            return false;
    return true;
}
