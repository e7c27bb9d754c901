/* Routine directives: those that are written, and those that calls into other files imply. */
#include "frontend/fortran/lower/program.h"

static Node *procedure_operand(FLowering *l, const FProcedure *procedure) {
    Node *operand = fl_symbol(l, procedure->symbol);
    operand->spelling = procedure->entity->name;
    return operand;
}

/* A generic stands for the specific procedure of its own name, or else for all of them. */
static FEntityList named_procedures(FLowering *l, const Operand *operand) {
    FEntity *entity = scope_lookup(l->scope, operand->word, operand->loc);
    if (!entity || entity->kind == FE_VARIABLE) {
        /* An external procedure needs no declaration, and one with only a type looks like a variable until it is
         * called. */
        FEntity *external = ARENA_NEW(l->arena, FEntity);
        *external = (FEntity){.kind = FE_PROCEDURE, .name = operand->word, .loc = operand->loc};
        entity = entity && entity->is_result ? program_unit_entity(scope_program_unit(entity->scope)) : external;
    }
    FEntityList procedures = {0};
    FEntity *namesake = sema_namesake(entity, FE_PROCEDURE);
    if (namesake)
        LIST_PUSH(l->arena, procedures, namesake);
    else if (entity->kind == FE_GENERIC)
        LIST_FOR (member, entity->members)
            if (member->kind == FE_PROCEDURE)
                LIST_PUSH(l->arena, procedures, member);
    if (!procedures.count)
        fl_error(l, operand->loc, "'%s' is not a procedure%s", operand->word, fl_reason(l, entity));
    return procedures;
}

static void add_routine_directive(FLowering *l, Node *node, FProcedure *procedure) {
    Clause *own = node->directive->clauses.items[0];
    Operand *function = ARENA_NEW(l->arena, Operand);
    *function = (Operand){.loc = node->loc, .expression = procedure_operand(l, procedure)};
    own->operands.count = 0;
    LIST_PUSH(l->arena, own->operands, function);
    procedure->has_routine_directive = true;
    LIST_FOR (clause, node->directive->clauses) {
        if (clause->kind != CLAUSE_BIND || !clause->operands.count)
            continue;
        Operand *operand = clause->operands.items[0];
        FEntityList targets = named_procedures(l, operand);
        if (targets.count > 1)
            fl_error(l, operand->loc, "'%s' is not a specific procedure", operand->word);
        FProcedure *target = fl_procedure(l, targets.items[0]);
        target->is_bind_target = true;
        operand->word = target->symbol->name;
        operand->expression = procedure_operand(l, target);
    }
    LIST_PUSH(l->arena, l->frame->program->directives, node);
}

void fl_routine_directive(FLowering *l, const FStmt *statement) {
    Node *node = fl_directive_node(l, statement);
    if (!node)
        return;
    const Clause *own = node->directive->clauses.items[0];
    if (!own->operands.count) {
        if (!program_unit_is_procedure(l->frame->unit))
            fl_error(l, statement->loc, "outside a procedure, a routine directive must name one");
        add_routine_directive(l, node, fl_procedure(l, program_unit_entity(l->frame->unit)));
        return;
    }
    FEntityList procedures = named_procedures(l, own->operands.items[0]);
    LIST_FOR (procedure, procedures)
        add_routine_directive(l, procedure_index ? fl_directive_node(l, statement) : node, fl_procedure(l, procedure));
}

/* Whether a procedure of another file is a routine, and of which level, is found out at link time. */
void fl_ensure_routine_directive(FLowering *l, FProcedure *procedure) {
    if (procedure->has_routine_directive || procedure->entity->definition)
        return;
    procedure->has_routine_directive = true;
    Node *node = fl_new_directive(l, DIRECTIVE_ROUTINE, 0);
    fl_add_clause(l, node, CLAUSE_ROUTINE, procedure_operand(l, procedure));
    LIST_PUSH(l->arena, l->frame->program->directives, node);
}
