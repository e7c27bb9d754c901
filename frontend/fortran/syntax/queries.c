#include "frontend/fortran/syntax/queries.h"

#include <string.h>

void walk_statements(FStmtList statements, bool (*visit)(const FStmt *statement, void *state), void *state) {
    LIST_FOR (statement, statements) {
        if (!visit(statement, state))
            continue;
        walk_statements(statement->body, visit, state);
        LIST_FOR (branch, statement->branches)
            walk_statements(branch->body, visit, state);
    }
}

void walk_names(const FExpr *expression, void (*visit)(const FExpr *name, void *state), void *state) {
    if (!expression)
        return;
    if (expression->kind == FX_NAME)
        visit(expression, state);
    for (int i = 0; i < COUNT_OF(expression->operands); i++)
        walk_names(expression->operands[i], visit, state);
    LIST_FOR (argument, expression->arguments)
        walk_names(argument, visit, state);
}

const FExpr *designator_root(const FExpr *designator) {
    while (designator->kind == FX_COMPONENT || designator->kind == FX_APPLY || designator->kind == FX_SUBSCRIPTS ||
           designator->kind == FX_SUBSTRING)
        designator = designator->operands[0];
    return designator;
}

const char *designator_root_name(const FExpr *designator) {
    const FExpr *root = designator_root(designator);
    return root->kind == FX_NAME ? root->text : NULL;
}

bool statement_is_loop(const FStmt *statement) {
    return statement->kind == FS_DO || statement->kind == FS_DO_WHILE || statement->kind == FS_CONCURRENT;
}

bool statement_suits_jump(const FStmt *construct, const FStmt *jump) {
    if (!jump->name)
        return statement_is_loop(construct);
    return construct->construct_name && strcmp(construct->construct_name, jump->name) == 0;
}

const FExpr *statement_applied_name(const FStmt *statement) {
    if (statement->kind != FS_ASSIGN)
        return NULL;
    const FExpr *target = statement->expressions.items[0];
    if (target->kind != FX_APPLY || target->operands[0]->kind != FX_NAME)
        return NULL;
    LIST_FOR (argument, target->arguments)
        if (argument->kind != FX_NAME)
            return NULL;
    return target->operands[0];
}

bool program_unit_is_procedure(const FProgramUnit *unit) {
    return unit->kind == FU_SUBROUTINE || unit->kind == FU_FUNCTION;
}

bool program_unit_is_executed(const FProgramUnit *unit) {
    return unit->kind == FU_PROGRAM || program_unit_is_procedure(unit);
}

bool program_unit_is_pure(const FProgramUnit *unit) {
    return (unit->attributes & (F_BIT(F_PURE) | F_BIT(F_ELEMENTAL))) && !(unit->attributes & F_BIT(F_IMPURE));
}
