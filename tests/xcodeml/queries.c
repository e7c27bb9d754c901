/* The questions that passes ask of types, constants and directives. */
#include "check.h"
#include "xcodeml/tree.h"

#include <string.h>

static const Type *common(Arena *arena, BasicType a, BasicType b) {
    return type_common(arena, type_basic(a), type_basic(b));
}

static void check_conversions(Arena *arena) {
    CHECK(common(arena, BASIC_UNSIGNED_SHORT, BASIC_BOOL) == type_basic(BASIC_INT));
    CHECK(common(arena, BASIC_UNSIGNED, BASIC_LONG) == type_basic(BASIC_LONG));
    CHECK(common(arena, BASIC_LONG_LONG, BASIC_UNSIGNED_LONG) == type_basic(BASIC_UNSIGNED_LONG_LONG));
    CHECK(common(arena, BASIC_UNSIGNED_INT128, BASIC_FLOAT) == type_basic(BASIC_FLOAT));
    const Type *mixed = type_common(arena, type_complex(arena, type_basic(BASIC_FLOAT)), type_basic(BASIC_DOUBLE));
    CHECK(strcmp(type_describe(arena, mixed), "double _Complex") == 0);
}

static void check_derived_types(Arena *arena) {
    const Type *row = type_array(arena, type_basic(BASIC_DOUBLE), 3);
    const Type *fixed_row = type_qualified(arena, row, QUALIFIER_CONST);
    CHECK(type_is_const(fixed_row) && !type_compatible(row, fixed_row));
    CHECK(type_compatible(row, type_unqualified(arena, fixed_row)));
    const Type *rows = type_qualified(arena, type_pointer(arena, fixed_row), QUALIFIER_RESTRICT);
    CHECK(strcmp(type_describe(arena, rows), "const double (*restrict)[3]") == 0);
    CHECK_EQUAL(48, type_size(type_array(arena, row, 2)));
    CHECK_EQUAL(-1, type_size(type_array(arena, row, INT64_MAX / 2)));
    const Type *pair = type_complex(arena, type_basic(BASIC_FLOAT));
    CHECK_EQUAL(4, type_alignment(pair));
    CHECK_EQUAL(8, type_alignment(type_qualified(arena, pair, QUALIFIER_ATOMIC)));
}

static Node *number(Arena *arena, BasicType type, int64_t value) {
    Node *node = node_new(arena, NODE_INTEGER, (Location){0}, 0);
    node->type = type_basic(type);
    node->integer = (uint64_t)value;
    return node;
}

static Node *binary(Arena *arena, NodeKind kind, BasicType type, Node *left, Node *right) {
    Node *node = node_new(arena, kind, (Location){0}, 2);
    node->type = type_basic(type);
    node->kids[0] = left;
    node->kids[1] = right;
    return node;
}

static void check_constants(Arena *arena) {
    Node *minus_one = number(arena, BASIC_INT, -1), *zero = number(arena, BASIC_INT, 0);
    Node *two = number(arena, BASIC_UNSIGNED, 2), *undefined = binary(arena, NODE_DIVIDE, BASIC_INT, minus_one, zero);
    int64_t value;
    CHECK(node_constant_integer(binary(arena, NODE_LESS, BASIC_INT, minus_one, two), &value) && value == 0);
    CHECK(node_constant_integer(binary(arena, NODE_DIVIDE, BASIC_UNSIGNED, minus_one, two), &value));
    CHECK_EQUAL(INT32_MAX, value);
    CHECK(node_constant_integer(binary(arena, NODE_SHIFT_RIGHT, BASIC_INT, minus_one, two), &value) && value == -1);
    CHECK(node_constant_integer(binary(arena, NODE_AND, BASIC_INT, zero, undefined), &value) && value == 0);
    CHECK(!node_constant_integer(undefined, &value));
    CHECK(!node_constant_integer(binary(arena, NODE_SHIFT_LEFT, BASIC_INT, zero, minus_one), &value));
    CHECK(node_equal(undefined, binary(arena, NODE_DIVIDE, BASIC_INT, number(arena, BASIC_INT, -1), zero)));
    CHECK(!node_equal(zero, number(arena, BASIC_LONG, 0)));
}

static Clause *add_clause(Arena *arena, Directive *directive, ClauseKind kind, const Clause *device_type) {
    Clause *clause = ARENA_NEW(arena, Clause);
    *clause = (Clause){.kind = kind, .device_type = device_type};
    LIST_PUSH(arena, directive->clauses, clause);
    return clause;
}

static Clause *add_device_type(Arena *arena, Directive *directive, const char *name) {
    Clause *clause = add_clause(arena, directive, CLAUSE_DEVICE_TYPE, NULL);
    Operand *operand = ARENA_NEW(arena, Operand);
    operand->word = name;
    LIST_PUSH(arena, clause->operands, operand);
    return clause;
}

/* loop gang device_type(nvidia) vector device_type(*) seq */
static void check_device_types(Arena *arena) {
    Directive loop = {.kind = DIRECTIVE_LOOP};
    const Clause *gang = add_clause(arena, &loop, CLAUSE_GANG, NULL);
    const Clause *vector = add_clause(arena, &loop, CLAUSE_VECTOR, add_device_type(arena, &loop, "nvidia"));
    const Clause *seq = add_clause(arena, &loop, CLAUSE_SEQ, add_device_type(arena, &loop, "*"));
    const char *const cuda[] = {"cuda", "nvidia", NULL}, *const host[] = {"host", NULL};
    CHECK(directive_find_for_device(&loop, CLAUSE_GANG, cuda) == gang);
    CHECK(directive_find_for_device(&loop, CLAUSE_VECTOR, cuda) == vector);
    CHECK(directive_find_for_device(&loop, CLAUSE_SEQ, host) == seq);
    CHECK(!directive_find_for_device(&loop, CLAUSE_SEQ, cuda) && !directive_find_for_device(&loop, CLAUSE_GANG, host));
    CHECK(!directive_find(&loop, CLAUSE_VECTOR));
}

int main(void) {
    Arena arena = {0};
    check_conversions(&arena);
    check_derived_types(&arena);
    check_constants(&arena);
    check_device_types(&arena);
    arena_free(&arena);
    return 0;
}
