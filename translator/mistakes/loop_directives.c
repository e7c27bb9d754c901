#include "translator/mistakes/loop_directives.h"

#include "translator/acc/access.h"

static bool may_run_in_order(const Directive *directive) {
    int64_t size;
    LIST_FOR (clause, directive->clauses) {
        bool is_size = (clause->kind >= CLAUSE_NUM_GANGS && clause->kind <= CLAUSE_VECTOR_LENGTH) ||
                       (clause->kind >= CLAUSE_GANG && clause->kind <= CLAUSE_VECTOR);
        if (clause->kind == CLAUSE_DEVICE_TYPE)
            return true;
        LIST_FOR (operand, clause->operands)
            if (is_size && operand->role == OPERAND_PLAIN && operand->expression &&
                node_constant_integer(operand->expression, &size) && size == 1)
                return true;
    }
    return false;
}

bool is_declared_parallel(const Construct *construct) {
    const Directive *loop = construct->directive, *compute = construct->compute ? construct->compute->directive : NULL;
    if (!directive_is_loop(loop->kind) || !compute || compute->kind == DIRECTIVE_SERIAL ||
        compute->kind == DIRECTIVE_SERIAL_LOOP || directive_find(loop, CLAUSE_SEQ) ||
        directive_find(loop, CLAUSE_AUTO) || may_run_in_order(loop) || may_run_in_order(compute))
        return false;
    return !is_in_kernels(construct) || directive_find(loop, CLAUSE_INDEPENDENT);
}

static bool gives_copies(const Node *node, const void *variable) {
    if (node->kind != NODE_DIRECTIVE)
        return node->kind == NODE_DECLARATION && node->symbol == variable;
    LIST_FOR (clause, node->directive->clauses)
        LIST_FOR (operand, clause->operands)
            if ((clause_privatises(clause) || clause->kind == CLAUSE_REDUCTION) &&
                reference_root(operand->expression) == variable)
                return true;
    return false;
}

bool has_copies(const Construct *compute, const Symbol *variable) {
    return node_search(compute->node, gives_copies, variable);
}
