/* Statements that give names a type or attributes, and those that bind procedures to a type or a generic name. */
#include "frontend/fortran/syntax/statements/statement.h"

#include <string.h>

/* Those that mean nothing to a region have no bits. */
static const struct {
    const char *keyword;
    unsigned bits;
} plain_attributes[] = {
#define AS_ROW(id, spelling) {spelling, F_BIT(F_##id)},
    {"intent ( in out )", F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT)},
    {"intent ( in )", F_BIT(F_INTENT_IN)},
    {"intent ( out )", F_BIT(F_INTENT_OUT)},
    {"static", F_BIT(F_SAVE)},
    {"automatic", 0},
    {"asynchronous", 0},
    {"deferred", 0},
    F_ATTRIBUTES(AS_ROW)
#undef AS_ROW
};

FDeclarator *scan_add_declarator(Scanner *s, FStmt *node, FDeclarator shared) {
    FDeclarator *declarator = ARENA_NEW(s->arena, FDeclarator);
    *declarator = shared;
    declarator->loc = scan_loc(s);
    declarator->begin = s->at;
    LIST_PUSH(s->arena, node->declarators, declarator);
    return declarator;
}

const char *scan_generic_name(Scanner *s) {
    if (scan_accept(s, "assignment ( = )"))
        return "assignment(=)";
    if (scan_accept(s, "operator (")) {
        const char *spelling = scan_operator(s);
        if (!spelling)
            scan_expected(s, "an operator");
        scan_expect(s, ")");
        return arena_format(s->arena, "operator(%s)", spelling ? spelling : "");
    }
    if (!scan_at(s, "read ( formatted )") && !scan_at(s, "read ( unformatted )") &&
        !scan_at(s, "write ( formatted )") && !scan_at(s, "write ( unformatted )"))
        return scan_expect_name(s);
    const char *direction = scan_name(s);
    scan_expect(s, "(");
    const char *name = arena_format(s->arena, "%s(%s)", direction, scan_name(s));
    scan_expect(s, ")");
    return name;
}

const char *scan_binding_label(Scanner *s) {
    FExprList arguments = scan_arguments(s);
    const FExpr *label = arguments.count == 2 ? arguments.items[1] : NULL;
    if (!label || label->kind != FX_LITERAL)
        return NULL;
    const char *start = label->text + strspn(label->text, " ");
    return arena_copy(s->arena, start, strcspn(start, " "));
}

FDeclarator *scan_named_declarator(Scanner *s, FStmt *node, FDeclarator shared) {
    FDeclarator *declarator = scan_add_declarator(s, node, shared);
    declarator->name = scan_expect_name(s);
    return declarator;
}

static bool scan_plain_attribute(Scanner *s, FDeclarator *shared) {
    for (int i = 0; i < COUNT_OF(plain_attributes); i++) {
        if (scan_accept(s, plain_attributes[i].keyword)) {
            shared->attributes |= plain_attributes[i].bits;
            return true;
        }
    }
    return false;
}

static bool scan_attribute(Scanner *s, FDeclarator *shared) {
    if (scan_accept(s, "dimension")) {
        if (scan_at(s, "("))
            shared->shape = scan_arguments(s);
    } else if (scan_accept(s, "codimension")) {
        shared->attributes |= F_BIT(F_COARRAY);
        scan_skip_group(s);
    } else if (scan_accept(s, "bind")) {
        const char *label = scan_binding_label(s);
        shared->attributes |= F_BIT(F_BIND);
        shared->other_name = shared->other_name ? shared->other_name : label;
    } else if (scan_accept(s, "pass (")) {
        shared->passed_dummy = scan_expect_name(s);
        scan_expect(s, ")");
    } else {
        return scan_accept(s, "pass") || scan_plain_attribute(s, shared);
    }
    return true;
}

static void scan_attributes(Scanner *s, FDeclarator *shared) {
    while (scan_accept(s, ","))
        if (!scan_attribute(s, shared))
            scan_expected(s, "an attribute");
    scan_accept(s, "::");
}

/* real x /1.0/, a(3) /3*0.0/ */
static FExpr *scan_old_initializer(Scanner *s, const FDeclarator *declarator) {
    int start = s->at;
    FExprList values = {0};
    scan_data_values(s, &values);
    if (!declarator->shape.count)
        return values.items[0];
    for (int i = 0; i < values.count; i++) {
        FExpr *repeat = values.items[i];
        if (repeat->kind != FX_BINARY)
            continue;
        FExpr range = {.kind = FX_RANGE, .operands = {scan_integer_of(s, start, 1), repeat->operands[0]}};
        FExpr loop = {.kind = FX_IMPLIED_DO,
                      .operands = {scan_finish_expression(s, start, (FExpr){.kind = FX_NAME, .text = "i_repeat"}),
                                   scan_finish_expression(s, start, range)}};
        LIST_PUSH(s->arena, loop.arguments, repeat->operands[1]);
        values.items[i] = scan_finish_expression(s, start, loop);
    }
    return scan_finish_expression(s, start,
                                  (FExpr){.kind = FX_ARRAY, .arguments = values, .type_spec = declarator->type_spec});
}

static void scan_entity(Scanner *s, FStmt *node, const FDeclarator *shared) {
    FDeclarator *declarator = scan_add_declarator(s, node, *shared);
    bool names_generics = !shared->type_spec.base && shared->attributes & (F_BIT(F_PUBLIC) | F_BIT(F_PRIVATE));
    declarator->name = names_generics ? scan_generic_name(s) : scan_expect_name(s);
    if (scan_at(s, "("))
        declarator->shape = scan_arguments(s);
    if (scan_at(s, "[") && scan_skip_group(s))
        declarator->attributes |= F_BIT(F_COARRAY);
    if (shared->type_spec.base == F_CHARACTER && scan_accept(s, "*"))
        declarator->type_spec.length = scan_character_length(s);
    if (scan_accept(s, "=>") || scan_accept(s, "="))
        declarator->initializer = scan_expression(s);
    else if (scan_at(s, "/"))
        declarator->initializer = scan_old_initializer(s, declarator);
    declarator->end = s->at;
}

static void scan_entities(Scanner *s, FStmt *node, const FDeclarator *shared) {
    do {
        if (scan_accept(s, "/")) {
            scan_expect_name(s);
            scan_expect(s, "/");
        } else {
            scan_entity(s, node, shared);
        }
    } while (scan_accept(s, ","));
}

/* procedure(interface), attributes :: */
static FDeclarator scan_procedure_attributes(Scanner *s) {
    FDeclarator shared = {0};
    if (scan_accept(s, "(") && !scan_accept(s, ")")) {
        FTypeSpec type = {0};
        if (scan_at(s, "type (") || scan_at(s, "class (")) {
            scan_type_spec(s, &shared.type_spec, false);
        } else {
            scan_bare_type(s, &type);
            if (type.name)
                shared.other_name = type.name;
            else
                shared.type_spec = type;
        }
        scan_expect(s, ")");
    }
    scan_attributes(s, &shared);
    return shared;
}

static bool read_specific_bindings(Scanner *s, Statement *statement) {
    FDeclarator shared = scan_procedure_attributes(s);
    do {
        FDeclarator *binding = scan_named_declarator(s, statement->node, shared);
        if (scan_accept(s, "=>"))
            binding->other_name = scan_expect_name(s);
        else if (!binding->other_name)
            binding->other_name = binding->name;
    } while (scan_accept(s, ","));
    return true;
}

static bool read_generic_binding(Scanner *s, Statement *statement) {
    FDeclarator shared = {0};
    scan_attributes(s, &shared);
    statement->node->attributes = shared.attributes;
    statement->node->name = scan_generic_name(s);
    scan_expect(s, "=>");
    return read_specific_bindings(s, statement);
}

static bool read_parameters(Scanner *s, Statement *statement) {
    scan_entities(s, statement->node, &(FDeclarator){.attributes = F_BIT(F_PARAMETER)});
    scan_expect(s, ")");
    return true;
}

static bool read_enumerators(Scanner *s, Statement *statement) {
    scan_accept(s, "::");
    scan_entities(s, statement->node, &(FDeclarator){.type_spec.base = F_INTEGER, .attributes = F_BIT(F_PARAMETER)});
    return true;
}

static bool read_procedure_declaration(Scanner *s, Statement *statement) {
    FDeclarator shared = scan_procedure_attributes(s);
    shared.attributes |= F_BIT(F_EXTERNAL);
    scan_entities(s, statement->node, &shared);
    return true;
}

static const StatementForm binding_forms[] = {
    {"procedure", .kind = FS_BINDING, .read = read_specific_bindings},
    {"generic", .kind = FS_BINDING, .read = read_generic_binding},
    {"final", .kind = FS_BINDING},
};

static const StatementForm interface_forms[] = {
    {"module procedure", .kind = FS_BINDING, .read = read_specific_bindings},
    {"procedure", .kind = FS_BINDING, .read = read_specific_bindings},
};

static const StatementForm declaration_forms[] = {
    {"parameter (", .kind = FS_DECLARATION, .read = read_parameters},
    {"enumerator", .kind = FS_DECLARATION, .read = read_enumerators},
    {"procedure", .kind = FS_DECLARATION, .read = read_procedure_declaration},
    {"pointer (", .kind = FS_OTHER, .description = "a Cray pointer"},
};

static void scan_type_declaration(Scanner *s, FStmt *node, FDeclarator *shared) {
    /* character*8, name */
    Scanner ahead = *s;
    if (shared->type_spec.length && scan_accept(&ahead, ",") && !strstr(scan_rest(s), "::"))
        *s = ahead;
    scan_attributes(s, shared);
    scan_entities(s, node, shared);
}

static void scan_attribute_statement(Scanner *s, FStmt *node, const FDeclarator *shared) {
    scan_accept(s, "::");
    if (scan_peek(s))
        scan_entities(s, node, shared);
    else
        node->attributes = shared->attributes;
}

bool scan_declaration(Scanner *s, Statement *statement, StatementContext context) {
    if ((context == CONTEXT_BINDINGS && scan_by_forms(s, statement, binding_forms, COUNT_OF(binding_forms))) ||
        (context == CONTEXT_INTERFACE && scan_by_forms(s, statement, interface_forms, COUNT_OF(interface_forms))) ||
        scan_by_forms(s, statement, declaration_forms, COUNT_OF(declaration_forms)))
        return true;
    FDeclarator shared = {0};
    if (scan_type_spec(s, &shared.type_spec, false))
        scan_type_declaration(s, statement->node, &shared);
    else if (!scan_at(s, "abstract") && scan_attribute(s, &shared))
        scan_attribute_statement(s, statement->node, &shared);
    else
        return false;
    statement->node->kind = FS_DECLARATION;
    return true;
}
