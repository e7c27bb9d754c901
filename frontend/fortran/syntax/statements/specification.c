/* The other statements of a specification part. */
#include "frontend/fortran/syntax/statements/statement.h"

#include <ctype.h>

static bool read_use(Scanner *s, Statement *statement) {
    FStmt *node = statement->node;
    if (scan_accept(s, ", intrinsic"))
        node->attributes = F_BIT(F_INTRINSIC);
    scan_accept(s, ", non_intrinsic");
    scan_accept(s, "::");
    node->name = scan_expect_name(s);
    node->is_only = scan_accept(s, ", only :");
    for (bool has_more = node->is_only ? scan_peek(s) : scan_accept(s, ","); has_more; has_more = scan_accept(s, ",")) {
        FDeclarator *declarator = scan_add_declarator(s, node, (FDeclarator){0});
        declarator->name = scan_generic_name(s);
        declarator->other_name = scan_accept(s, "=>") ? scan_generic_name(s) : declarator->name;
    }
    return true;
}

static char scan_letter(Scanner *s) {
    char letter = scan_peek(s);
    if (isalpha((unsigned char)letter)) {
        scan_advance(s, 1);
        return letter;
    }
    scan_expected(s, "a letter");
    return 'a';
}

static void scan_implicit_letters(Scanner *s, FStmt *node, FTypeSpec type) {
    scan_expect(s, "(");
    do {
        char first = scan_letter(s), last = scan_accept(s, "-") ? scan_letter(s) : first;
        for (char letter = first; letter <= last; letter++)
            scan_add_declarator(s, node, (FDeclarator){.name = arena_copy(s->arena, &letter, 1), .type_spec = type});
    } while (scan_accept(s, ","));
    scan_expect(s, ")");
}

static bool read_implicit(Scanner *s, Statement *statement) {
    do {
        FTypeSpec type = {0};
        if (!scan_type_spec(s, &type, true))
            scan_expected(s, "a type");
        scan_implicit_letters(s, statement->node, type);
    } while (scan_accept(s, ","));
    return true;
}

static bool read_common(Scanner *s, Statement *statement) {
    const char *block = "";
    do {
        if (scan_accept(s, "/")) {
            block = scan_at(s, "/") ? "" : scan_expect_name(s);
            scan_expect(s, "/");
        }
        FDeclarator *declarator = scan_named_declarator(s, statement->node, (FDeclarator){.other_name = block});
        if (scan_at(s, "("))
            declarator->shape = scan_arguments(s);
    } while (scan_accept(s, ",") || scan_at(s, "/"));
    return true;
}

static bool read_equivalence(Scanner *s, Statement *statement) {
    statement->node->expressions = scan_arguments(s);
    while (scan_accept(s, ",")) {
        FStmt *group = ARENA_NEW(s->arena, FStmt);
        *group = *statement->node;
        group->label = 0;
        group->expressions = scan_arguments(s);
        LIST_PUSH(s->arena, statement->further, group);
    }
    return true;
}

static FExpr *scan_signed_constant(Scanner *s) {
    int start = s->at;
    const char *sign = scan_accept(s, "-") ? "-" : scan_accept(s, "+") ? "+" : NULL;
    FExpr *constant = scan_primary(s);
    return sign ? scan_finish_expression(s, start, (FExpr){.kind = FX_UNARY, .text = sign, .operands = {constant}})
                : constant;
}

void scan_data_values(Scanner *s, FExprList *values) {
    scan_expect(s, "/");
    do {
        int start = s->at;
        FExpr *value = scan_signed_constant(s);
        if (scan_accept(s, "*"))
            value = scan_finish_expression(
                s, start, (FExpr){.kind = FX_BINARY, .text = "*", .operands = {value, scan_signed_constant(s)}});
        LIST_PUSH(s->arena, *values, value);
    } while (scan_accept(s, ","));
    scan_expect(s, "/");
}

/* Each list of objects has as many elements as its list of values, so all can be joined into one pair. */
static bool read_data(Scanner *s, Statement *statement) {
    do {
        do
            LIST_PUSH(s->arena, statement->node->expressions, scan_primary(s));
        while (scan_accept(s, ","));
        scan_data_values(s, &statement->node->values);
    } while (scan_accept(s, ",") || scan_peek(s));
    return true;
}

static bool read_entry(Scanner *s, Statement *statement) {
    StringList names = {0};
    scan_expect_name(s);
    scan_dummies(s, &names);
    LIST_FOR (name, names)
        scan_add_declarator(s, statement->node, (FDeclarator){.name = name, .is_entry_dummy = true});
    s->at = s->line->length;
    return true;
}

static bool read_type_definition(Scanner *s, Statement *statement) {
    FStmt *node = statement->node;
    while (scan_accept(s, ",")) {
        if (scan_accept(s, "extends (")) {
            node->parent_name = scan_expect_name(s);
            scan_expect(s, ")");
        } else if (scan_accept(s, "bind ( c )")) {
            node->attributes |= F_BIT(F_BIND);
        } else if (scan_accept(s, "abstract")) {
            node->attributes |= F_BIT(F_ABSTRACT);
        } else if (scan_accept(s, "private")) {
            node->attributes |= F_BIT(F_PRIVATE);
        } else {
            scan_expect(s, "public");
            node->attributes |= F_BIT(F_PUBLIC);
        }
    }
    scan_accept(s, "::");
    node->name = scan_name(s);
    scan_skip_group(s);
    return node->name != NULL;
}

static bool read_interface(Scanner *s, Statement *statement) {
    if (scan_peek(s))
        statement->node->name = scan_generic_name(s);
    return true;
}

static bool read_abstract_interface(Scanner *s, Statement *statement) {
    statement->node->attributes = F_BIT(F_ABSTRACT);
    return read_interface(s, statement);
}

static const StatementForm specification_forms[] = {
    {"use", .kind = FS_USE, .read = read_use},
    {"import", .kind = FS_IMPORT},
    {"implicit none ( external )", .kind = FS_OTHER, .description = "an implicit statement"},
    {"implicit none", .kind = FS_IMPLICIT},
    {"implicit", .kind = FS_IMPLICIT, .read = read_implicit},
    {"common", .kind = FS_COMMON, .read = read_common},
    {"equivalence", .kind = FS_EQUIVALENCE, .read = read_equivalence},
    {"type", .kind = FS_TYPE, .read = read_type_definition, .construct = "type"},
    {"interface", .kind = FS_INTERFACE, .read = read_interface, .construct = "interface"},
    {"abstract interface", .kind = FS_INTERFACE, .read = read_abstract_interface, .construct = "interface"},
    {"enum", .kind = FS_ENUM, .construct = "enum"},
    {"structure", .kind = FS_OTHER, .description = "a structure", .construct = "structure"},
    {"union", .kind = FS_OTHER, .description = "a union", .construct = "union"},
    {"map", .kind = FS_OTHER, .description = "a map", .construct = "map"},
    {"record", .kind = FS_OTHER, .description = "a record statement"},
};

/* These may stand among executable statements too. */
static const StatementForm floating_forms[] = {
    {"data", .kind = FS_DATA, .read = read_data},
    {"entry", .kind = FS_OTHER, .read = read_entry, .description = "an entry statement", .other_kind = FO_ENTRY},
    {"format", .kind = FS_OTHER, .description = "a format statement", .other_kind = FO_FORMAT},
    {"namelist", .kind = FS_OTHER, .description = "a namelist statement"},
};

bool scan_specification(Scanner *s, Statement *statement) {
    if (!scan_by_forms(s, statement, specification_forms, COUNT_OF(specification_forms)))
        return scan_by_forms(s, statement, floating_forms, COUNT_OF(floating_forms));
    statement->part = PART_SPECIFICATION;
    return true;
}
