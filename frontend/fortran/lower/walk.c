#include "frontend/fortran/lower/program.h"

void fl_walk(FStmtList statements, bool (*visit)(const FStmt *statement, void *state), void *state) {
    LIST_FOR (statement, statements) {
        if (!visit(statement, state))
            continue;
        fl_walk(statement->body, visit, state);
        LIST_FOR (branch, statement->branches)
            fl_walk(branch->body, visit, state);
    }
}

const char *fl_root_name(const FExpr *designator) {
    while (designator->kind == FX_COMPONENT || designator->kind == FX_APPLY || designator->kind == FX_SUBSCRIPTS ||
           designator->kind == FX_SUBSTRING)
        designator = designator->operands[0];
    return designator->kind == FX_NAME ? designator->text : NULL;
}

void fl_walk_names(const FExpr *expression, void (*visit)(const FExpr *name, void *state), void *state) {
    if (!expression)
        return;
    if (expression->kind == FX_NAME)
        visit(expression, state);
    for (int i = 0; i < COUNT_OF(expression->operands); i++)
        fl_walk_names(expression->operands[i], visit, state);
    LIST_FOR (argument, expression->arguments)
        fl_walk_names(argument, visit, state);
}
