#include "translator/acc/fortran_paths.h"

#include <ctype.h>
#include <string.h>

/* Moves both past what they have in common, blanks and letter case aside. */
static void skip_common_start(const char **first, const char **second) {
    for (;; ++*first, ++*second) {
        *first += strspn(*first, " ");
        *second += strspn(*second, " ");
        if (!**first || tolower((unsigned char)**first) != tolower((unsigned char)**second))
            return;
    }
}

static bool is_only_subscripts(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        if (depth == 0 && *text != ')' && *text != ' ')
            return false;
    }
    return true;
}

PathNamings find_path_namings(const Construct *construct, const Symbol *variable) {
    PathNamings found = {0};
    if (!variable->spelling || variable->is_host_value || !strchr(variable->spelling, '%'))
        return found;
    for (; construct; construct = construct->parent) {
        LIST_FOR (naming, construct->namings) {
            const char *path = variable->spelling, *operand = naming->reference->spelling;
            skip_common_start(&path, &operand);
            if (!found.itself && !*path && is_only_subscripts(operand))
                found.itself = naming;
            if (!found.parent && !*operand && (*path == '%' || *path == '('))
                found.parent = naming;
        }
    }
    return found;
}
