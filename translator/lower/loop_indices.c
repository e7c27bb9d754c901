/* The variables of the loops under a loop directive, which are private to them. */
#include "translator/acc/access.h"
#include "translator/acc/exits.h"
#include "translator/acc/forms.h"
#include "translator/ir/walk.h"
#include "translator/lower/lowering.h"

Node *variable_node(Lowering *l, Symbol *symbol) {
    Node *use = node_new(l->arena, NODE_VAR, l->b.loc, 0);
    use->symbol = symbol;
    use->type = symbol->type;
    return use;
}

IrVar *declare_loop_variable(Lowering *l, Symbol *symbol) {
    PrivateCopy copy = {.base = variable_node(l, symbol), .storage = new_storage(l, symbol->name, symbol->type)};
    declare_storage(l, copy.storage);
    use_private_copy(l, &copy, NULL);
    return copy.storage;
}

static bool is_mention(const Node *node, const void *variable) {
    return node->kind == NODE_VAR && node->symbol == variable;
}

static bool is_node(const Node *node, const void *wanted) {
    return node == wanted;
}

typedef struct Search {
    const Node *loop;
    const Symbol *variable;
    bool is_found;
} Search;

/* Another loop that starts by setting the variable sees nothing of what this one leaves, unless it is around it. */
static bool note_other_use(const Node *node, void *state) {
    Search *search = state;
    if (node->kind == NODE_DIRECTIVE) {
        node_walk(node->kids[0], note_other_use, search);
        return false;
    }
    const Node *start = start_of_index(node);
    if (!start || start->kids[0]->symbol != search->variable) {
        search->is_found |= is_mention(node, search->variable);
        return !search->is_found;
    }
    search->is_found |=
        node_search(start->kids[1], is_mention, search->variable) || node_search(node->kids[3], is_node, search->loop);
    return false;
}

static bool is_used_elsewhere(const Lowering *l, const Node *loop, const Symbol *variable) {
    Search search = {loop, variable, false};
    node_walk(l->frame->code, note_other_use, &search);
    return search.is_found;
}

static bool compares_with_limit(const Node *test, const Symbol *variable) {
    return test && test->kind >= NODE_NOT_EQUAL && test->kind <= NODE_GREATER_EQUAL &&
           (is_mention(test->kids[0], variable) || is_mention(test->kids[1], variable));
}

/* Whether it may end before its variable reaches a limit. */
static bool is_search(const Node *loop, const Symbol *variable) {
    const Node *body = loop->kids[3];
    return find_loose_jump(body, NODE_BREAK) || find_goto_out(body) || !compares_with_limit(loop->kids[1], variable);
}

/* Code that reads the variable after a search counts on its result. Where nothing else uses a variable that no other
 * gang can see, it is as good as a copy. */
static bool needs_copy(Lowering *l, const Node *loop, const Node *index) {
    if (is_used_elsewhere(l, loop, index->symbol))
        return !is_search(loop, index->symbol);
    const IrVar *original = ir_place_variable(lower_object(l, index));
    return !original || original->owner == TEAM_DEVICE;
}

void privatise_sequential_indices(Lowering *l, const Node *outermost, int64_t depth) {
    const Node *outermost_start = start_of_index(outermost);
    for (const Node *loop = outermost; loop && loop->kind == NODE_FOR && depth > 0; depth--) {
        const Node *start = start_of_index(loop), *index = start ? start->kids[0] : NULL;
        if (index && needs_copy(l, loop, index)) {
            IrExpr *original = lower_object(l, index);
            IrVar *copy = declare_loop_variable(l, index->symbol);
            if (outermost_start && node_search(outermost_start->kids[1], is_mention, index->symbol))
                ir_assign(l->b, ir_variable(l->b, copy), original);
        }
        loop = nested_loop(loop->kids[3], true);
    }
}
