/* Makes sure that no local variable is used after the end of the block that declares it. One with no declaration is
 * left to later passes: Fortran's host variables have none. */
#include "xcodeml/xml/reader.h"

typedef struct Scopes {
    Reader *reader;
    const Element *start; /* Errors are reported here. */
    SymbolList open;      /* The innermost last. */
    Map ended;
} Scopes;

static bool visit(const Node *node, void *state);

static void visit_scope(Scopes *scopes, const Node *node) {
    int outer_count = scopes->open.count;
    if (node->directive)
        LIST_FOR (clause, node->directive->clauses)
            LIST_FOR (operand, clause->operands)
                node_walk(operand->expression, visit, scopes);
    for (int i = 0; i < node->kid_count; i++) {
        const Node *kid = node->kids[i];
        bool shares_scope = node->kind == NODE_FOR && i == 0 && kid && kid->kind == NODE_BLOCK;
        for (int item = 0; shares_scope && item < kid->kid_count; item++)
            node_walk(kid->kids[item], visit, scopes);
        if (!shares_scope)
            node_walk(kid, visit, scopes);
        /* Only these have a row of statements. */
        bool goes_on = node->kind == NODE_BLOCK || node->kind == NODE_FUNCTION || (node->kind == NODE_FOR && i == 0);
        if (!goes_on && kid && kid->kind == NODE_DECLARATION)
            map_put(scopes->reader->scratch, &scopes->ended, kid->symbol, kid->symbol);
    }
    while (scopes->open.count > outer_count) {
        Symbol *symbol = scopes->open.items[--scopes->open.count];
        map_put(scopes->reader->scratch, &scopes->ended, symbol, symbol);
    }
}

static bool visit(const Node *node, void *state) {
    Scopes *scopes = state;
    if (node->kind == NODE_VAR && !node->symbol->is_file_scope && map_get(&scopes->ended, node->symbol))
        reader_fail(scopes->reader, scopes->start, "'%s' is used outside its block", node->symbol->name);
    if (node->kind == NODE_DECLARATION) {
        LIST_PUSH(scopes->reader->scratch, scopes->open, node->symbol);
        map_put(scopes->reader->scratch, &scopes->ended, node->symbol, NULL);
    }
    bool is_scope = node->kind == NODE_FUNCTION || (node->kind >= NODE_BLOCK && node->kind <= NODE_DIRECTIVE &&
                                                    node->kind != NODE_DECLARATION && node->kind != NODE_LABEL);
    if (is_scope)
        visit_scope(scopes, node);
    return !is_scope;
}

void check_scopes(Reader *reader) {
    LIST_FOR (read, reader->nodes)
        if (read.node->kind == NODE_FUNCTION)
            node_walk(read.node, visit, &(Scopes){.reader = reader, .start = read.element});
}
