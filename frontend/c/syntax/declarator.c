/* Declarators. One is read into a list of derivations, which is then applied to the type of the specifiers:
 *     *(*f)[3]   =>   pointer to, array of 3, pointer to */
#include "frontend/c/semantics/fold.h"
#include "frontend/c/semantics/literal.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"
#include "xcodeml/length_limit.h"

typedef struct Derivation {
    Type shape; /* The derived type, but for its base. */
    SymbolList parameters;
    unsigned bracket_qualifiers;
    struct Derivation *next;
} Derivation;

static Derivation *new_derivation(Parser *p, TypeKind kind) {
    Derivation *derivation = ARENA_NEW(p->arena, Derivation);
    derivation->shape.kind = kind;
    return derivation;
}

static Derivation *parse_array_suffix(Parser *p) {
    Derivation *array = new_derivation(p, TYPE_ARRAY);
    array->shape.length = LENGTH_UNKNOWN;
    parser_expect(p, '[');
    do
        array->bracket_qualifiers |= parse_qualifiers(p);
    while (accept(p, KEYWORD_STATIC));
    if (peek_kind(p, 0) == '*' && peek_kind(p, 1) == ']')
        advance(p);
    if (peek_kind(p, 0) != ']') {
        Position first = p->at;
        Node *length = parse_assignment(p);
        if (length_passes_limit(length))
            length = parser_opaque(p, length->loc, "this length has more than %d parts, with the lengths that it needs",
                                   LENGTH_NODE_LIMIT);
        int64_t value;
        if (fold_integer(p->arena, length, &value) && value >= 0)
            array->shape.length = value;
        else
            array->shape.length_expression = length;
        if (p->xmp && array->shape.length_expression)
            length->spelling = parser_spell(p, first);
    }
    parser_expect(p, ']');
    return array;
}

void set_parameter_type(Parser *p, Symbol *parameter, const Declarator *declarator) {
    const Type *type = declarator->type;
    if (type->kind == TYPE_ARRAY)
        parameter->written_type = type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = type_qualified(p->arena, type_decayed(p->arena, type), declarator->bracket_qualifiers);
    parameter->type = type;
}

static Symbol *add_parameter(Parser *p, Derivation *function, const Token *name) {
    Symbol *parameter = symbol_new(p, SYMBOL_VARIABLE, name, type_basic(BASIC_INT));
    parameter->storage = STORAGE_PARAMETER;
    parameter->is_defined = true;
    LIST_PUSH(p->arena, function->parameters, parameter);
    xmp_note_declaration(p, parameter, name);
    return parameter;
}

static void parse_parameter(Parser *p, Derivation *function) {
    const Token unnamed = {.loc = peek(p)->loc};
    if (!at_declaration(p))
        parser_expected(p, "a parameter");
    Specifiers specifiers = parse_specifiers(p);
    Declarator declarator = parse_declarator(p, &specifiers);
    if (declarator.type->kind == TYPE_VOID && !declarator.name)
        return;
    Symbol *parameter = add_parameter(p, function, declarator.name ? declarator.name : &unnamed);
    parameter->is_register = specifiers.storage == KEYWORD_REGISTER;
    set_parameter_type(p, parameter, &declarator);
    LIST_PUSH(p->arena, function->shape.parameters, parameter->type);
    if (declarator.name)
        scope_bind(p, declarator.name->name, SPACE_ORDINARY, BINDING_SYMBOL)->symbol = parameter;
}

static Derivation *parse_function_suffix(Parser *p) {
    Derivation *function = new_derivation(p, TYPE_FUNCTION);
    parser_expect(p, '(');
    bool is_empty = peek_kind(p, 0) == ')';
    bool has_only_names = peek_kind(p, 0) == TOKEN_IDENTIFIER && !at_declaration(p);
    function->shape.has_prototype = is_empty ? p->dialect->is_c23 : !has_only_names;
    scope_enter(p);
    for (bool goes_on = !is_empty; goes_on; goes_on = accept(p, ',')) {
        if (has_only_names)
            add_parameter(p, function, parser_expect_identifier(p));
        else if (accept(p, TOKEN_ELLIPSIS))
            function->shape.is_variadic = true;
        else
            parse_parameter(p, function);
    }
    scope_leave(p);
    parser_expect(p, ')');
    return function;
}

/* Whether a parenthesis opens an inner declarator rather than a parameter list. */
static bool at_inner_declarator(Parser *p) {
    Position first = p->at;
    if (!accept(p, '('))
        return false;
    while (accept(p, KEYWORD_ATTRIBUTE))
        parser_skip_brackets(p);
    /* `(T)(...)` would return a function if T were the type, so it declares the name T anew. */
    bool hides_typedef = peek_kind(p, 0) == TOKEN_IDENTIFIER && peek_kind(p, 1) == ')' && peek_kind(p, 2) == '(';
    bool is_inner =
        hides_typedef || (peek_kind(p, 0) != ')' && peek_kind(p, 0) != TOKEN_ELLIPSIS && !at_declaration(p));
    p->at = first;
    return is_inner;
}

static Derivation *parse_derivations(Parser *p, Declarator *declarator);

static Derivation *parse_direct_declarator(Parser *p, Declarator *declarator) {
    Derivation *list = NULL;
    if (at_inner_declarator(p)) {
        advance(p);
        list = parse_derivations(p, declarator);
        parser_expect(p, ')');
    } else if (peek_kind(p, 0) == TOKEN_IDENTIFIER) {
        declarator->name = advance(p);
    }
    for (;;) {
        parse_attributes(p, &declarator->attributes);
        if (peek_kind(p, 0) != '[' && peek_kind(p, 0) != '(')
            return list;
        Derivation *suffix = peek_kind(p, 0) == '[' ? parse_array_suffix(p) : parse_function_suffix(p);
        suffix->next = list;
        list = suffix;
    }
}

static Derivation *parse_derivations(Parser *p, Declarator *declarator) {
    Derivation *first = NULL, **last = &first;
    parse_attributes(p, &declarator->attributes);
    while (accept(p, '*')) {
        Derivation *pointer = *last = new_derivation(p, TYPE_POINTER);
        last = &pointer->next;
        parse_attributes(p, &declarator->attributes);
        pointer->shape.qualifiers = parse_qualifiers(p);
    }
    *last = parse_direct_declarator(p, declarator);
    return first;
}

static void parse_assembler_name(Parser *p, Declarator *declarator) {
    if (!accept(p, KEYWORD_ASM))
        return;
    parser_expect(p, '(');
    Buffer name = buffer_new(p->arena);
    while (peek_kind(p, 0) == TOKEN_STRING)
        buffer_puts(&name, literal_text(p->arena, advance(p)));
    parser_expect(p, ')');
    declarator->assembler_name = name.bytes;
    parse_attributes(p, &declarator->attributes);
}

static bool is_too_deep(const Type *type) {
    int depth = 0;
    for (; type->base && depth <= NESTING_LIMIT; type = type->base)
        depth++;
    return depth > NESTING_LIMIT;
}

Declarator parse_declarator(Parser *p, const Specifiers *specifiers) {
    Declarator declarator = {.attributes = specifiers->attributes};
    Derivation *derivation = parse_derivations(p, &declarator);
    parse_assembler_name(p, &declarator);
    declarator.type = attributes_resize(p, &declarator.attributes, specifiers->type);
    for (; derivation; derivation = derivation->next) {
        declarator.has_parameter_list = derivation->shape.kind == TYPE_FUNCTION;
        declarator.parameters = derivation->parameters;
        declarator.bracket_qualifiers = derivation->bracket_qualifiers;
        derivation->shape.base =
            declarator.has_parameter_list ? type_unqualified(p->arena, declarator.type) : declarator.type;
        declarator.type = &derivation->shape;
    }
    if (is_too_deep(declarator.type))
        return (Declarator){.name = declarator.name, .type = parser_opaque_type(p, "too deeply derived type", 0, 0)};
    return declarator;
}

const Type *parse_type_name(Parser *p) {
    if (!starts_type_name(peek(p)))
        parser_expected(p, "a type");
    Specifiers specifiers = parse_specifiers(p);
    Declarator declarator = parse_declarator(p, &specifiers);
    if (declarator.name)
        parser_fail(p, declarator.name->loc, "expected ')' before '%s'", declarator.name->name->text);
    return attributes_align(p, &declarator.attributes, declarator.type);
}
