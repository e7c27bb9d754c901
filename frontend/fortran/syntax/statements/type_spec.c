#include "frontend/fortran/syntax/statements/expression.h"

#include <string.h>

/* Looking further ahead for `::` would take quadratic time in nested array constructors. */
enum { DEEPEST_TYPE_PARAMETERS = 16 };

static const struct {
    const char *keyword;
    FBaseType base;
    bool is_double;
} intrinsic_types[] = {
    {"integer", F_INTEGER, false},       {"real", F_REAL, false},           {"complex", F_COMPLEX, false},
    {"logical", F_LOGICAL, false},       {"character", F_CHARACTER, false}, {"double precision", F_REAL, true},
    {"double complex", F_COMPLEX, true},
};

FExpr *scan_character_length(Scanner *s) {
    if (!scan_accept(s, "("))
        return scan_digits(s);
    FExpr *length = scan_subscript(s);
    scan_expect(s, ")");
    return length;
}

static void scan_type_parameters(Scanner *s, FTypeSpec *type) {
    FExprList parameters = scan_arguments(s);
    LIST_FOR (parameter, parameters) {
        bool is_length = parameter->keyword ? strcmp(parameter->keyword, "len") == 0
                                            : type->base == F_CHARACTER && parameter_index == 0;
        parameter->keyword = NULL;
        *(is_length ? &type->length : &type->kind) = parameter;
    }
}

static bool has_second_group(const Scanner *s) {
    Scanner ahead = *s;
    return scan_skip_group(&ahead) && scan_at(&ahead, "(");
}

static void scan_selector(Scanner *s, FTypeSpec *type, bool is_implicit) {
    if (scan_accept(s, "*")) {
        int start = s->at;
        if (type->base == F_CHARACTER)
            type->length = scan_character_length(s);
        else
            type->kind = scan_integer_of(s, start, scan_label(s) / (type->base == F_COMPLEX ? 2 : 1));
    } else if (is_implicit ? has_second_group(s) : scan_at(s, "(")) {
        scan_type_parameters(s, type);
    }
}

static bool scan_intrinsic_type(Scanner *s, FTypeSpec *type, bool is_implicit) {
    int start = s->at;
    if (scan_accept(s, "byte")) {
        *type = (FTypeSpec){.base = F_INTEGER, .kind = scan_integer_of(s, start, 1)};
        return true;
    }
    for (int i = 0; i < COUNT_OF(intrinsic_types); i++) {
        if (scan_accept(s, intrinsic_types[i].keyword)) {
            *type = (FTypeSpec){.base = intrinsic_types[i].base, .is_double = intrinsic_types[i].is_double};
            scan_selector(s, type, is_implicit);
            return true;
        }
    }
    return false;
}

/* The name of a derived type may start with that of an intrinsic one. `byte` is no keyword here. */
void scan_bare_type(Scanner *s, FTypeSpec *type) {
    Scanner ahead = *s;
    if (!scan_at(s, "byte") && scan_intrinsic_type(&ahead, type, false) &&
        ahead.at >= s->at + span_name(scan_rest(s))) {
        *s = ahead;
        return;
    }
    *type = (FTypeSpec){.base = F_DERIVED, .name = scan_accept(s, "*") ? "*" : scan_expect_name(s)};
    if (scan_at(s, "("))
        scan_fail(s, "its derived type has parameters");
}

void scan_type_prefix(Scanner *s, FTypeSpec *type) {
    Scanner ahead = *s;
    while (span_name(scan_rest(&ahead)))
        scan_skip_token(&ahead);
    if (scan_accept(&ahead, "*"))
        scan_label(&ahead);
    scan_skip_shallow_group(&ahead, DEEPEST_TYPE_PARAMETERS);
    if (ahead.at == s->at || !scan_at(&ahead, "::"))
        return;
    scan_bare_type(s, type);
    scan_expect(s, "::");
}

bool scan_type_spec(Scanner *s, FTypeSpec *type, bool is_implicit) {
    bool is_polymorphic = scan_accept(s, "class (");
    if (!is_polymorphic && !scan_accept(s, "type ("))
        return scan_intrinsic_type(s, type, is_implicit);
    scan_bare_type(s, type);
    if (is_polymorphic)
        type->base = F_POLYMORPHIC;
    scan_expect(s, ")");
    return true;
}
