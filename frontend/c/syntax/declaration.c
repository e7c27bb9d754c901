/* Declarations and function definitions, and the symbols that they make. */
#include "frontend/c/semantics/library.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

#include <string.h>

static const Type *composite_type(const Symbol *symbol, const Type *newer) {
    const Type *older = symbol->type;
    if (older->kind != newer->kind)
        return newer;
    if (newer->kind == TYPE_FUNCTION)
        return older->has_prototype && (!newer->has_prototype || symbol->is_defined) ? older : newer;
    return newer->kind == TYPE_ARRAY && newer->length == LENGTH_UNKNOWN ? older : newer;
}

/* The one symbol of a name with linkage. */
static Symbol *linked_symbol(Parser *p, const Token *name, const Type *type) {
    SymbolKind kind = type->kind == TYPE_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_VARIABLE;
    Symbol *symbol = map_get(&p->linked, name->name);
    if (symbol && symbol->kind == kind) {
        symbol->type = composite_type(symbol, type);
        return symbol;
    }
    symbol = symbol_new(p, kind, name, type);
    symbol->storage = STORAGE_EXTERNAL;
    symbol->is_file_scope = true;
    symbol->is_builtin = kind == SYMBOL_FUNCTION && library_knows(symbol->name) &&
                         type_compatible(type, library_function_type(p, symbol->name));
    map_put(p->arena, &p->linked, name->name, symbol);
    return symbol;
}

Symbol *declare_implicitly(Parser *p, const Token *name) {
    Symbol *symbol = map_get(&p->linked, name->name);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return symbol;
    return linked_symbol(p, name, library_function_type(p, name->name->text));
}

static bool has_linkage(const Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    if (declarator->attributes.is_overloadable)
        return false;
    return !p->context.function || specifiers->storage == KEYWORD_EXTERN || declarator->type->kind == TYPE_FUNCTION;
}

/* Whether the declaration lets a definition be one that other files cannot call, and that they may repeat. */
static bool is_inline_only(const Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    bool is_gnu = p->dialect->has_gnu_inline || declarator->attributes.is_gnu_inline;
    return specifiers->is_inline && (specifiers->storage == KEYWORD_EXTERN) == is_gnu;
}

void settle_inline_definitions(const Parser *p, NodeList nodes) {
    LIST_FOR (node, nodes)
        if (node->kind == NODE_FUNCTION && !map_get(&p->exported, node->symbol))
            node->symbol->storage = STORAGE_STATIC;
}

static Symbol *declare(Parser *p, const Specifiers *specifiers, const Declarator *declarator) {
    const Token *name = declarator->name;
    bool is_function = declarator->type->kind == TYPE_FUNCTION;
    Symbol *symbol = has_linkage(p, specifiers, declarator)
                         ? linked_symbol(p, name, declarator->type)
                         : symbol_new(p, is_function ? SYMBOL_FUNCTION : SYMBOL_VARIABLE, name, declarator->type);
    if (specifiers->storage == KEYWORD_STATIC)
        symbol->storage = STORAGE_STATIC;
    if (declarator->assembler_name)
        symbol->assembler_name = declarator->assembler_name;
    if (is_function && !p->context.function && !is_inline_only(p, specifiers, declarator))
        map_put(p->arena, &p->exported, symbol, symbol);
    if (symbol->storage == STORAGE_AUTOMATIC && !is_function)
        symbol->type = attributes_align(p, &declarator->attributes, symbol->type);
    symbol->is_file_scope |= is_function;
    symbol->is_register = specifiers->storage == KEYWORD_REGISTER;
    symbol->is_thread_local |= specifiers->is_thread_local;
    symbol->is_weak |= declarator->attributes.is_weak;
    symbol->is_builtin |= is_function && name->is_system && !symbol->is_defined;
    symbol->is_defined |= !is_function && specifiers->storage != KEYWORD_EXTERN;
    Binding *binding = scope_bind(p, name->name, SPACE_ORDINARY, BINDING_SYMBOL);
    binding->symbol = symbol;
    binding->is_overloadable = declarator->attributes.is_overloadable;
    xmp_note_declaration(p, symbol, name);
    return symbol;
}

static Node *declaration_node(Parser *p, Symbol *symbol, Node *initializer) {
    Node *node = parser_node(p, NODE_DECLARATION, symbol->loc, NULL, initializer);
    node->symbol = symbol;
    if (initializer) {
        symbol->definition = node;
        symbol->is_defined = true;
    }
    return node;
}

static bool is_variably_modified(const Type *type) {
    for (; type; type = type->base)
        if (type->length_expression)
            return true;
    return false;
}

/* Returns a node only if the typedef evaluates a length. */
static Node *declare_typedef(Parser *p, const Declarator *declarator) {
    const Type *type = attributes_align(p, &declarator->attributes, declarator->type);
    scope_bind(p, declarator->name->name, SPACE_ORDINARY, BINDING_TYPE)->type = type;
    if (!p->context.function || !is_variably_modified(type))
        return NULL;
    return declaration_node(p, symbol_new(p, SYMBOL_TYPEDEF, declarator->name, type), NULL);
}

static Node *declare_inferred(Parser *p, const Specifiers *specifiers, Declarator *declarator) {
    parser_expect(p, '=');
    Node *initializer = parse_assignment(p);
    declarator->type =
        type_qualified(p->arena, type_decayed(p->arena, initializer->type), declarator->type->qualifiers);
    return declaration_node(p, declare(p, specifiers, declarator), initializer);
}

static Node *parse_declared_item(Parser *p, const Specifiers *specifiers, Declarator *declarator) {
    if (specifiers->storage == KEYWORD_TYPEDEF)
        return declare_typedef(p, declarator);
    if (specifiers->infers_type)
        return declare_inferred(p, specifiers, declarator);
    bool is_automatic = p->context.function && specifiers->storage != KEYWORD_STATIC;
    /* An aligned array gets its storage at run time. */
    if (!is_automatic && !p->xmp && type_is_variable_size(declarator->type))
        declarator->type = parser_opaque_type(p, "array of unknown length", 0, 0);
    Symbol *symbol = declare(p, specifiers, declarator);
    Node *node = declaration_node(p, symbol, accept(p, '=') ? parse_initializer(p, &symbol->type) : NULL);
    node->loc = declarator->name->loc;
    return node;
}

/* The declarations between the parameter names and the body of a function in the old style. */
static void parse_parameter_declarations(Parser *p) {
    while (peek_kind(p, 0) != '{') {
        Specifiers specifiers = parse_specifiers(p);
        do {
            Declarator declarator = parse_declarator(p, &specifiers);
            const Binding *binding =
                declarator.name ? scope_own_binding(p, declarator.name->name, SPACE_ORDINARY) : NULL;
            if (!binding || !binding->symbol)
                parser_fail(p, (declarator.name ? declarator.name : peek(p))->loc, "expected the name of a parameter");
            set_parameter_type(p, binding->symbol, &declarator);
        } while (accept(p, ','));
        parser_expect(p, ';');
    }
}

static Node *parse_function_body(Parser *p, Symbol *symbol, const Declarator *declarator) {
    Function function = {.symbol = symbol};
    NodeList kids = {0};
    p->context.function = &function;
    scope_enter(p);
    LIST_FOR (parameter, declarator->parameters) {
        scope_bind(p, name_of(p->names, parameter->name), SPACE_ORDINARY, BINDING_SYMBOL)->symbol = parameter;
        LIST_PUSH(p->arena, kids, declaration_node(p, parameter, NULL));
    }
    parse_parameter_declarations(p);
    LIST_PUSH(p->arena, kids, parse_block(p));
    scope_leave(p);
    p->context.function = NULL;
    return parser_list_node(p, NODE_FUNCTION, declarator->name->loc, kids);
}

static Node *parse_function(Parser *p, const Specifiers *specifiers, const Declarator *declarator, Position first) {
    if (p->context.function) {
        scope_bind(p, declarator->name->name, SPACE_ORDINARY, BINDING_CONSTANT)->type =
            parser_opaque_type(p, "a nested function", 0, 0);
        parser_fail(p, declarator->name->loc, "nested functions are not supported with OpenACC");
    }
    Symbol *symbol = declare(p, specifiers, declarator);
    bool is_routine = attach_unnamed_routines(p, symbol);
    /* glibc and the intrinsics headers have thousands of bodies that only serve the host compiler's inliner. */
    if (declarator->name->is_system && specifiers->storage == KEYWORD_EXTERN &&
        is_inline_only(p, specifiers, declarator)) {
        parser_skip_brackets(p);
        return NULL;
    }
    symbol->is_defined = true;
    symbol->is_builtin = declarator->name->is_system;
    symbol->loc = declarator->name->loc;
    int directives_before = p->directives_seen;
    Position body = p->at;
    Node *node = symbol->definition = parse_function_body(p, symbol, declarator);
    node->symbol = symbol;
    if (is_routine || p->directives_seen > directives_before) {
        parser_need_exact_range(p, first, p->at);
        parser_need_exact_range(p, body, p->at);
    }
    return parser_finish(p, node, first);
}

static bool at_function_body(Parser *p, const Declarator *declarator) {
    if (!declarator->has_parameter_list)
        return false;
    return peek_kind(p, 0) == '{' ||
           (!declarator->type->has_prototype && declarator->parameters.count && at_declaration(p));
}

/* The cleanups that the XcalableMP stage writes touch none of the program's variables. */
static bool is_of_xmp_stage(const Token *name) {
    static const char prefix[] = "__accc_";
    return strncmp(name->name->text, prefix, sizeof prefix - 1) == 0;
}

static Declarator parse_named_declarator(Parser *p, const Specifiers *specifiers) {
    Declarator declarator = parse_declarator(p, specifiers);
    if (!declarator.name)
        parser_expected(p, "a name");
    return declarator;
}

/* Reads the rest of a declaration whose first declarator is known. */
static void parse_declared_items(Parser *p, const Specifiers *specifiers, Declarator declarator, NodeList *nodes) {
    for (;; declarator = parse_named_declarator(p, specifiers)) {
        Node *node = parse_declared_item(p, specifiers, &declarator);
        attach_unnamed_routines(p, node ? node->symbol : NULL);
        if (node)
            LIST_PUSH(p->arena, *nodes, node);
        if (declarator.attributes.has_cleanup && !is_of_xmp_stage(declarator.name))
            LIST_PUSH(p->arena, *nodes, parser_unsupported(p, declarator.name->loc, NULL, "the cleanup attribute"));
        if (!accept(p, ','))
            break;
    }
    parser_expect(p, ';');
}

void parse_declaration(Parser *p, NodeList *nodes) {
    Position first = p->at;
    Specifiers specifiers = parse_specifiers(p);
    if (accept(p, KEYWORD_STATIC_ASSERT))
        parser_skip_brackets(p);
    if (accept(p, ';'))
        return;
    Declarator declarator = parse_named_declarator(p, &specifiers);
    if (at_function_body(p, &declarator)) {
        Node *function = parse_function(p, &specifiers, &declarator, first);
        if (function)
            LIST_PUSH(p->arena, *nodes, function);
        return;
    }
    int count_before = nodes->count;
    parse_declared_items(p, &specifiers, declarator, nodes);
    for (int i = count_before; i < nodes->count; i++)
        parser_finish(p, nodes->items[i], first)->has_exact_range &= nodes->count == count_before + 1;
}
