/* The first statement of a program unit. */
#include "frontend/fortran/syntax/statements/statement.h"

static const struct {
    const char *keyword;
    unsigned attributes;
} prefixes[] = {
    {"pure", F_BIT(F_PURE)},           {"impure", F_BIT(F_IMPURE)}, {"elemental", F_BIT(F_ELEMENTAL)},
    {"recursive", F_BIT(F_RECURSIVE)}, {"non_recursive", 0},        {"module", F_BIT(F_SEPARATE)},
};

static bool scan_prefix(Scanner *s, FProgramUnit *unit) {
    for (int i = 0; i < COUNT_OF(prefixes); i++) {
        if (scan_accept(s, prefixes[i].keyword)) {
            unit->attributes |= prefixes[i].attributes;
            return true;
        }
    }
    return !unit->result_type.base && scan_type_spec(s, &unit->result_type, false);
}

bool scan_dummies(Scanner *s, StringList *dummies) {
    if (!scan_accept(s, "("))
        return false;
    if (scan_accept(s, ")"))
        return true;
    do
        LIST_PUSH(s->arena, *dummies, scan_accept(s, "*") ? "*" : scan_expect_name(s));
    while (scan_accept(s, ","));
    scan_expect(s, ")");
    return true;
}

static void scan_suffixes(Scanner *s, FProgramUnit *unit) {
    for (;;) {
        if (scan_accept(s, "result (")) {
            unit->result_name = scan_expect_name(s);
            scan_expect(s, ")");
        } else if (scan_accept(s, "bind")) {
            const char *label = scan_binding_label(s);
            unit->attributes |= F_BIT(F_BIND);
            unit->binding_name = label ? label : unit->name;
        } else {
            return;
        }
    }
}

static bool scan_procedure_header(Scanner *s, FProgramUnit *unit) {
    while (scan_prefix(s, unit))
        continue;
    if (scan_accept(s, "function"))
        unit->kind = FU_FUNCTION;
    else if (!unit->result_type.base && scan_accept(s, "subroutine"))
        unit->kind = FU_SUBROUTINE;
    else
        return false;
    unit->name = scan_expect_name(s);
    if (scan_accept(s, "*"))
        *(unit->result_type.base == F_CHARACTER ? &unit->result_type.length : &unit->result_type.kind) =
            scan_character_length(s);
    if (!scan_dummies(s, &unit->dummies) && unit->kind == FU_FUNCTION)
        return false;
    scan_suffixes(s, unit);
    return true;
}

static bool scan_outer_header(Scanner *s, FProgramUnit *unit) {
    if (scan_accept(s, "program")) {
        unit->kind = FU_PROGRAM;
    } else if (scan_accept(s, "module")) {
        unit->kind = FU_MODULE;
    } else if (scan_accept(s, "block data")) {
        unit->kind = FU_BLOCK_DATA;
    } else if (scan_accept(s, "submodule (")) {
        unit->kind = FU_SUBMODULE;
        unit->parent_name = scan_expect_name(s);
        if (scan_accept(s, ":"))
            unit->parent_submodule = scan_expect_name(s);
        scan_expect(s, ")");
    } else {
        return false;
    }
    unit->name = scan_name(s);
    return unit->name || unit->kind == FU_BLOCK_DATA;
}

static bool scan_header(Scanner *s, FProgramUnit *unit, StatementContext context) {
    if (context == CONTEXT_FILE && scan_outer_header(s, unit))
        return true;
    if (context != CONTEXT_PROCEDURES || !scan_accept(s, "module procedure"))
        return scan_procedure_header(s, unit);
    /* Only its interface says whether it is a function. */
    unit->kind = FU_SUBROUTINE;
    unit->attributes = F_BIT(F_SEPARATE);
    unit->name = scan_expect_name(s);
    return true;
}

bool scan_unit_header(Scanner *s, Statement *statement, StatementContext context) {
    if (context != CONTEXT_FILE && context != CONTEXT_PROCEDURES && context != CONTEXT_INTERFACE)
        return false;
    Scanner ahead = *s;
    FProgramUnit *unit = ARENA_NEW(s->arena, FProgramUnit);
    unit->loc = scan_loc(s);
    if (!scan_header(&ahead, unit, context) || ahead.fault || scan_peek(&ahead))
        return false;
    *s = ahead;
    statement->role = ROLE_UNIT;
    statement->unit = unit;
    return true;
}
