#include "translator/acc/access.h"

/* Every prefix of a path is compared with the others, so a generated chain of arrows must not count as one. */
enum { LONGEST_PATH = 32 };

typedef struct Search {
    bool (*matches)(const Node *node, const void *wanted);
    const void *wanted;
    const Node *found;
} Search;

static bool try_node(const Node *node, void *state) {
    Search *search = state;
    if (!search->found && search->matches(node, search->wanted))
        search->found = node;
    return !search->found;
}

const Node *node_search(const Node *node, bool (*matches)(const Node *node, const void *wanted), const void *wanted) {
    Search search = {matches, wanted, NULL};
    node_walk(node, try_node, &search);
    return search.found;
}

static bool is_array(const Node *node) {
    return node && node->type && node->type->kind == TYPE_ARRAY;
}

bool selects_element(const Node *node) {
    return node->kind == NODE_SUBSCRIPT || node->kind == NODE_SECTION || node->kind == NODE_DEREFERENCE;
}

Owner owner_of(const Node *location) {
    if (location->kind == NODE_VAR)
        return (Owner){.variable = location};
    if (location->kind == NODE_MEMBER || location->kind == NODE_REAL_PART || location->kind == NODE_IMAGINARY_PART)
        return owner_of(location->kids[0]);
    if (!selects_element(location))
        return (Owner){0};
    return is_array(location->kids[0]) ? owner_of(location->kids[0]) : (Owner){.pointer = location->kids[0]};
}

bool exposes_kid(const Node *node, int index) {
    return node->kind == NODE_ADDRESS || (is_array(node->kids[index]) && !selects_element(node));
}

static bool is_path_step(const Node *node) {
    int64_t index;
    return node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE ||
           (node->kind == NODE_SUBSCRIPT && node_constant_integer(node->kids[1], &index));
}

bool is_path(const Node *node) {
    for (int steps = 0; steps < LONGEST_PATH && is_path_step(node); steps++)
        node = node->kids[0];
    return node->kind == NODE_VAR && node->symbol->kind == SYMBOL_VARIABLE;
}

const Node *arrow_pointer(const Node *node) {
    if (node->kind != NODE_MEMBER)
        return NULL;
    const Node *record = node->kids[0];
    int64_t index;
    bool is_first = record->kind == NODE_DEREFERENCE ||
                    (record->kind == NODE_SUBSCRIPT && node_constant_integer(record->kids[1], &index) && index == 0);
    return is_first && !is_array(record->kids[0]) ? record->kids[0] : NULL;
}

const Node *followed_pointer(const Node *node) {
    return selects_element(node) && !is_array(node->kids[0]) ? node->kids[0] : NULL;
}

bool holds_address(const Type *type) {
    return type->kind == TYPE_POINTER || (type->kind == TYPE_RECORD && type->record->is_descriptor);
}
