/* Declare directives. The device copy of an allocatable variable follows its allocate and deallocate statements, also
 * in other files, which learn of the directive from a marker in the module. */
#include "frontend/fortran/lower/program.h"

#include "xcodeml/declare_marker.h"

bool fl_learn_declaration(FLowering *l, const FEntity *entity) {
    FProgram *program = l->frame->program;
    if (map_get(&program->declared, entity))
        return true;
    if (entity->scope || !entity->module)
        return false;
    const FEntity *marker = module_lookup(module_open(program->modules, entity->module),
                                          declare_marker_name(l->arena, fl_link_name(l, entity)));
    if (!marker || !marker->initializer)
        return false;
    map_put(l->arena, &program->declared, entity, program);
    if (!entity_is_indirect(entity)) {
        int64_t kind = marker->initializer->value->integer;
        Node *declare = fl_new_directive(l, DIRECTIVE_DECLARE, 0),
             *variable = fl_symbol(l, fl_global_symbol(l, entity));
        variable->spelling = entity->name;
        fl_add_clause(l, declare,
                      kind == DECLARE_MARKER_LINK     ? CLAUSE_LINK
                      : kind == DECLARE_MARKER_COPYIN ? CLAUSE_COPYIN
                                                      : CLAUSE_CREATE,
                      variable);
        LIST_PUSH(l->arena, program->directives, declare);
    }
    return true;
}

void fl_declare_directive(FLowering *l, const FStmt *statement) {
    Node *node = fl_directive_node(l, statement);
    if (!node)
        return;
    bool is_in_module = l->frame->unit->kind == FU_MODULE || l->frame->unit->kind == FU_SUBMODULE;
    LIST_FOR (clause, node->directive->clauses) {
        bool creates = clause->kind == CLAUSE_CREATE || clause->kind == CLAUSE_DEVICE_RESIDENT ||
                       (is_in_module && clause->kind == CLAUSE_COPYIN);
        int kept = 0;
        LIST_FOR (operand, clause->operands) {
            const Symbol *root = reference_root(operand->expression);
            const FEntity *entity = scope_lookup(l->scope, root->spelling, operand->loc);
            bool follows_allocation = entity && creates && entity_is_indirect(entity) && !entity->is_dummy;
            if (!follows_allocation || is_in_module)
                clause->operands.items[kept++] = operand;
            if (!entity || (entity_is_indirect(entity) && !follows_allocation))
                continue;
            map_put(l->arena, &l->frame->program->declared, entity, node);
            if (follows_allocation && !fl_is_global(entity) &&
                !(entity->attributes & (F_BIT(F_SAVE) | F_BIT(F_POINTER))))
                LIST_PUSH(l->arena, l->frame->freed_at_end, operand->expression);
        }
        clause->operands.count = kept;
    }
    fl_drop_emptied_clauses(node->directive);
    if (is_in_module)
        LIST_PUSH(l->arena, l->frame->program->directives, node);
    else
        fl_emit(l, node);
}

Node *fl_emit_removal(FLowering *l, Node *variable, size_t position) {
    Node *directive = fl_new_directive(l, DIRECTIVE_EXIT_DATA, position);
    fl_add_clause(l, directive, CLAUSE_DELETE, variable);
    fl_add_clause(l, directive, CLAUSE_FINALIZE, NULL);
    fl_emit(l, directive);
    return directive;
}

void fl_follow_allocation(FLowering *l, const FStmt *statement, const FStmt *whole) {
    LIST_FOR (object, statement->expressions) {
        const FExpr *name = object->kind == FX_APPLY ? object->operands[0] : object;
        const FEntity *entity = name->kind == FX_NAME ? scope_lookup(l->scope, name->text, name->loc) : NULL;
        if (!entity || entity->kind != FE_VARIABLE || !fl_learn_declaration(l, entity))
            continue;
        l->loc = statement->loc;
        Node *variable = fl_data_reference(l, fl_resolve(l, name));
        if (statement->kind == FS_ALLOCATE) {
            Node *directive = fl_new_directive(l, DIRECTIVE_ENTER_DATA, whole->end);
            fl_add_clause(l, directive, CLAUSE_CREATE, variable);
            fl_emit(l, directive);
            continue;
        }
        Node *directive = fl_emit_removal(l, variable, whole->begin);
        if (whole != statement) {
            const char *condition = whole->branches.items[0]->tests.items[0]->spelling;
            fl_add_clause(l, directive, CLAUSE_IF, fl_host_value(l, condition))
                ->operands.items[0]
                ->expression->spelling = condition;
        }
    }
}
