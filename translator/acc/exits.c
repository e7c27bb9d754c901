#include "translator/acc/exits.h"

#include "translator/acc/access.h"

const Node *find_loose_jump(const Node *statement, NodeKind kind) {
    if (!statement || statement->kind == kind)
        return statement;
    if (statement->kind == NODE_FOR || statement->kind == NODE_WHILE || statement->kind == NODE_DO ||
        (statement->kind == NODE_SWITCH && kind == NODE_BREAK))
        return NULL;
    for (int i = 0; i < statement->kid_count; i++) {
        const Node *jump = find_loose_jump(statement->kids[i], kind);
        if (jump)
            return jump;
    }
    return NULL;
}

static bool is_label(const Node *node, const void *label) {
    return node->kind == NODE_LABEL && node->symbol == label;
}

static bool jumps_out_of(const Node *node, const void *statement) {
    return node->kind == NODE_GOTO && !node_search(statement, is_label, node->symbol);
}

const Node *find_goto_out(const Node *statement) {
    return node_search(statement, jumps_out_of, statement);
}
