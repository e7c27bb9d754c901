/* Parses the output of `gcc -E -fdirectives-only`, writes it as XcodeML to standard output, reads that back, and
 * compares the two trees field by field. Comparing texts alone would miss a field that the writer leaves out. */
#include "check.h"
#include "frontend/c/c_frontend.h"
#include "xcodeml/xml.h"

#include <string.h>

typedef struct Comparison {
    Arena *arena;
    Map copies, originals;
    bool is_excerpt;
} Comparison;

/* Things with an identity must pair off one to one. Returns whether this pair is new. */
static bool pair(Comparison *comparison, const void *a, const void *b) {
    CHECK(!a == !b);
    if (!a || map_get(&comparison->copies, a) == b)
        return false;
    CHECK(!map_get(&comparison->copies, a) && !map_get(&comparison->originals, b));
    map_put(comparison->arena, &comparison->copies, a, (void *)b);
    map_put(comparison->arena, &comparison->originals, b, (void *)a);
    return true;
}

static bool same_string(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_location(Location a, Location b) {
    return same_string(a.file, b.file) && a.line == b.line && a.column == b.column;
}

#define SAME(field) CHECK_EQUAL(a->field, b->field)
#define SAME_STRING(field) CHECK(same_string(a->field, b->field))

static void compare_nodes(Comparison *comparison, const Node *a, const Node *b);
static void compare_types(Comparison *comparison, const Type *a, const Type *b);

static void compare_members(Comparison *comparison, const Member *a, const Member *b) {
    if (!pair(comparison, a, b))
        return;
    SAME_STRING(name), SAME(offset), SAME(bit_offset), SAME(bit_width);
    compare_types(comparison, a->type, b->type);
}

static void compare_records(Comparison *comparison, const Record *a, const Record *b) {
    if (!pair(comparison, a, b))
        return;
    SAME_STRING(tag), SAME(is_union), SAME(is_complete), SAME(is_opaque), SAME(size), SAME(alignment);
    SAME(members.count);
    LIST_FOR (member, a->members)
        compare_members(comparison, member, b->members.items[member_index]);
}

static void compare_types(Comparison *comparison, const Type *a, const Type *b) {
    CHECK(!a == !b);
    if (!a || !b)
        return;
    SAME(kind), SAME(basic), SAME(qualifiers), SAME(length), SAME(has_prototype), SAME(is_variadic);
    SAME_STRING(name), SAME(opaque_size), SAME(user_alignment), SAME(parameters.count);
    compare_types(comparison, a->base, b->base);
    compare_records(comparison, a->record, b->record);
    if (pair(comparison, a->length_expression, b->length_expression))
        compare_nodes(comparison, a->length_expression, b->length_expression);
    LIST_FOR (parameter, a->parameters)
        compare_types(comparison, parameter, b->parameters.items[parameter_index]);
}

static void compare_symbols(Comparison *comparison, const Symbol *a, const Symbol *b) {
    if (!pair(comparison, a, b))
        return;
    SAME(kind), SAME(storage), SAME(is_file_scope), SAME(is_register), SAME(is_thread_local), SAME(is_builtin);
    SAME(is_defined), SAME(is_host_value), SAME_STRING(spelling), SAME_STRING(assembler_name);
    CHECK(same_string(a->name ? a->name : "", b->name) && same_location(a->loc, b->loc));
    compare_types(comparison, a->type, b->type);
    compare_types(comparison, a->written_type, b->written_type);
}

static void compare_clauses(Comparison *comparison, const Clause *a, const Clause *b) {
    CHECK(pair(comparison, a, b) && !pair(comparison, a->device_type, b->device_type));
    SAME(kind), SAME(modifiers), SAME(reduction), SAME(operands.count);
    CHECK(same_location(a->loc, b->loc));
    LIST_FOR (operand, a->operands) {
        const Operand *copy = b->operands.items[operand_index];
        CHECK(operand->role == copy->role && same_string(operand->word, copy->word));
        CHECK(same_location(operand->loc, copy->loc));
        compare_nodes(comparison, operand->expression, copy->expression);
    }
}

static void compare_directives(Comparison *comparison, const Directive *a, const Directive *b) {
    if (!pair(comparison, a, b))
        return;
    SAME(kind), SAME(clauses.count);
    CHECK_EQUAL(comparison->is_excerpt ? 0 : a->text_end, b->text_end);
    LIST_FOR (clause, a->clauses)
        compare_clauses(comparison, clause, b->clauses.items[clause_index]);
}

static void compare_nodes(Comparison *comparison, const Node *a, const Node *b) {
    CHECK(!a == !b);
    if (!a || !b)
        return;
    SAME(kind), SAME(kid_count), SAME(integer), SAME(real), SAME(text_length), SAME_STRING(spelling);
    CHECK(same_location(a->loc, b->loc) && (!a->text_length || memcmp(a->text, b->text, a->text_length) == 0));
    if (!comparison->is_excerpt)
        SAME(begin), SAME(end), SAME(has_exact_range);
    compare_types(comparison, a->type, b->type);
    compare_types(comparison, a->operand_type, b->operand_type);
    compare_symbols(comparison, a->symbol, b->symbol);
    CHECK(!a->symbol || (a->symbol->definition == a) == (b->symbol->definition == b));
    compare_members(comparison, a->member, b->member);
    compare_directives(comparison, a->directive, b->directive);
    for (int i = 0; i < a->kid_count; i++)
        compare_nodes(comparison, a->kids[i], b->kids[i]);
}

static void round_trip(const Unit *a) {
    Buffer xml = buffer_new(a->arena), again = buffer_new(a->arena);
    xcodeml_write(a, &xml);
    const Unit *b = xcodeml_read(a->arena, a->diagnostics, "written.xml", xml.bytes, xml.length);
    if (a->text)
        fputs(xml.bytes, stdout);
    CHECK(b);

    Comparison comparison = {.arena = a->arena, .is_excerpt = !a->text};
    SAME(language), SAME_STRING(path), SAME_STRING(id), SAME(text_length), SAME(declarations.count);
    if (a->text) {
        SAME_STRING(text_flavor), SAME(directive_count);
        CHECK(memcmp(a->text, b->text, a->text_length) == 0);
    }
    LIST_FOR (declaration, a->declarations)
        compare_nodes(&comparison, declaration, b->declarations.items[declaration_index]);
    xcodeml_write(b, &again);
    CHECK(strcmp(xml.bytes, again.bytes) == 0);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Buffer text = buffer_new(&arena);
    CHECK(argc == 2 && buffer_read_file(&text, argv[1]));
    CSource source = {.path = argv[1], .flavor = "gcc", .text = text.bytes, .length = text.length, .predefines = ""};
    Unit *unit = c_parse(&arena, &diagnostics, &source);
    CHECK(unit && !diagnostics.error_count);
    round_trip(unit);

    Unit excerpt = *unit;
    excerpt.text = NULL;
    excerpt.text_length = 0;
    excerpt.declarations.items += unit->declarations.count - 1;
    excerpt.declarations.count = 1;
    round_trip(&excerpt);
    arena_free(&arena);
    return 0;
}
