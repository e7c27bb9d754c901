#include "frontend/fortran/lower/host/local_lifetimes.h"

#include <string.h>

typedef struct Entered {
    FLowering *l;
    Map names;
} Entered;

static bool is_entering_routine(const char *name) {
    static const char *const stems[] = {"acc_copyin", "acc_pcopyin", "acc_create", "acc_pcreate", "acc_present_or_"};
    for (int i = 0; i < COUNT_OF(stems); i++)
        if (strncmp(name, stems[i], strlen(stems[i])) == 0)
            return true;
    return false;
}

static bool ends_with_procedure(const FLowering *l, const FEntity *entity) {
    return entity && entity->kind == FE_VARIABLE && entity->scope == l->frame->unit->scope && !entity->is_dummy &&
           !entity->is_result && !entity->common_block && !entity->initializer && !entity->fault &&
           !entity_is_indirect(entity) && !entity_has(entity, F_SAVE) && entity->type && !entity->type->derived &&
           entity->type->base != F_CHARACTER;
}

static void note_name(Entered *entered, const char *name, Location loc) {
    FLowering *l = entered->l;
    if (!name || map_get_name(&entered->names, name))
        return;
    map_put_name(l->arena, &entered->names, name, entered);
    if (!ends_with_procedure(l, scope_lookup(l->scope, name, loc)))
        return;
    FExpr *written = ARENA_NEW(l->arena, FExpr);
    *written = (FExpr){.kind = FX_NAME, .loc = loc, .text = name, .spelling = name};
    Node *removal = fl_emit_removal(l, fl_data_reference(l, fl_resolve(l, written)), l->frame->unit->body_end);
    /* No program can write this clause here. It stands for whatever is mapped within the variable. */
    fl_add_clause(l, removal, CLAUSE_IF_PRESENT, NULL);
}

static bool is_modifier(const DirectiveToken *word) {
    return word[1].kind == DIRECTIVE_TOKEN_OTHER && *word[1].text == ':';
}

/* Each operand follows the parenthesis of its clause, a comma in it, or the colon of a modifier. */
static void note_operands(Entered *entered, const DirectiveToken *token) {
    bool is_in_data_clause = false;
    for (int depth = 0; token->kind != DIRECTIVE_TOKEN_END; token++) {
        if (token->kind == DIRECTIVE_TOKEN_OTHER)
            depth += (*token->text == '(') - (*token->text == ')');
        else if (depth == 0)
            is_in_data_clause = strstr(token->text, "copyin") || strstr(token->text, "create");
        else if (depth == 1 && is_in_data_clause && strchr("(,:", *token[-1].text) && !is_modifier(token))
            note_name(entered, token->text, token->loc);
    }
}

static bool note_statement(const FStmt *statement, void *entered) {
    if (statement->kind == FS_DIRECTIVE && statement->directive->kind == DIRECTIVE_ENTER_DATA)
        note_operands(entered, statement->directive->tokens);
    const FExpr *call = statement->kind == FS_CALL ? statement->expressions.items[0] : NULL;
    if (call && call->kind == FX_APPLY && call->operands[0]->kind == FX_NAME && call->arguments.count &&
        is_entering_routine(call->operands[0]->text))
        note_name(entered, designator_root_name(call->arguments.items[0]), call->loc);
    return true;
}

void fl_end_local_lifetimes(FLowering *l) {
    const FProgramUnit *unit = l->frame->unit;
    if (program_unit_is_procedure(unit))
        walk_statements(unit->body, note_statement, &(Entered){.l = l});
}
