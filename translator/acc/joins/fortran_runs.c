/* What differs in Fortran. Its host statements stand in a function of their own, and gfortran evaluates clauses and
 * array bounds from their text. */
#include "translator/acc/joins/joiner.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static Node *with_directives(Arena *arena, const Map *directives, const char *text, const Node *node) {
    Node *directive = node && node->kind == NODE_OPAQUE ? map_get(directives, text + node->begin) : NULL;
    if (!node || directive)
        return directive;
    /* Only XcodeML from elsewhere has one here. The outline would not know a copy. */
    if (node->kind == NODE_DIRECTIVE)
        return (Node *)node;
    Node *copy = ARENA_NEW(arena, Node);
    *copy = *node;
    copy->kids = arena_alloc(arena, (size_t)node->kid_count * sizeof(Node *));
    for (int i = 0; i < node->kid_count; i++)
        copy->kids[i] = node->type ? node->kids[i] : with_directives(arena, directives, text, node->kids[i]);
    return copy;
}

const Node *fortran_host_statements(const AccUnit *acc, const Node *function) {
    Arena *arena = acc->unit->arena;
    const char *name = arena_format(arena, "%s%s", function->symbol->name, SCALAR_CODE_SUFFIX);
    const Symbol *scalar_code = map_get_name(&acc->function_of_name, name);
    if (!scalar_code)
        return NULL;
    Map directives = {0};
    LIST_FOR (construct, acc->outline->constructs)
        if (construct->function == function &&
            (construct->compute == construct || construct->directive->kind == DIRECTIVE_WAIT))
            map_put(arena, &directives, acc->unit->text + construct->node->begin, (void *)construct->node);
    return with_directives(arena, &directives, acc->unit->text, scalar_code->definition->kids[0]);
}

const char *fortran_item_text(const Item *item) {
    return item->naming ? item->naming->reference->spelling : symbol_title(reference_root(item->range.holder));
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool mentions(const char *text, const char *name) {
    size_t length = strlen(name);
    for (const char *at = text; at && *at; at++)
        if ((at == text || !is_name_byte(at[-1])) && strncasecmp(at, name, length) == 0 && !is_name_byte(at[length]))
            return true;
    return false;
}

/* What stands before the first parenthesis only names the data. */
static bool is_mentioned(const Join *join, const char *name) {
    LIST_FOR (value, join->values)
        if (value->kind == FIXED_SPELT && (mentions(value->text, name) || mentions(value->guard, name)))
            return true;
    LIST_FOR (value, join->values)
        if (value->kind == FIXED_ADDRESS && mentions(strchr(symbol_title(value->variable->symbol), '('), name))
            return true;
    LIST_FOR (item, join->spelt_items)
        if (mentions(strchr(fortran_item_text(item), '('), name))
            return true;
    return false;
}

static const Fixed *variable_behind(const Fixed *address) {
    return address->kind == FIXED_ADDRESS ? address : variable_behind(address->operands[0]);
}

void check_spellings(Joiner *j) {
    LIST_FOR (value, j->join->values) {
        if (!value->is_changed)
            continue;
        const Symbol *symbol = variable_behind(value)->variable->symbol;
        j->loc = j->join->first->loc;
        if (symbol->is_target || symbol->is_alias || symbol->is_overlaid)
            refuse_run(j, "'%s' changes, and may have another name", symbol_title(symbol));
        if (is_mentioned(j->join, symbol_title(symbol)))
            refuse_run(j, "a clause or a subscript depends on '%s', which changes", symbol_title(symbol));
    }
}
