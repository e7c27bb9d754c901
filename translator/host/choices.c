#include "translator/host/choices.h"

#include <string.h>

static StringList named_device_types(Arena *arena, const Directive *directive) {
    StringList names = {0};
    LIST_FOR (clause, directive->clauses)
        LIST_FOR (operand, clause->operands)
            if (clause->kind == CLAUSE_DEVICE_TYPE && strcmp(operand->word, "*") != 0)
                LIST_PUSH(arena, names, operand->word);
    return names;
}

static bool depends_on_device(const Directive *directive, ClauseKind kind) {
    LIST_FOR (clause, directive->clauses)
        if (clause->kind == kind && clause->device_type)
            return true;
    return false;
}

ChoiceList clause_choices(Arena *arena, const Construct *construct, ClauseKind kind) {
    ChoiceList choices = {0};
    StringList names = depends_on_device(construct->directive, kind) ? named_device_types(arena, construct->directive)
                                                                     : (StringList){0};
    LIST_FOR (name, names)
        LIST_PUSH(arena, choices, ((Choice){name, clause_for_device(construct, kind, name)}));
    LIST_PUSH(arena, choices, ((Choice){NULL, clause_for_device(construct, kind, "*")}));
    return choices;
}

Waits waits_with(Arena *arena, const Directive *directive, const Clause *wait) {
    Waits waits = {0};
    LIST_FOR (clause, directive->clauses) {
        if (clause->kind != CLAUSE_WAIT || clause->device_type != wait->device_type)
            continue;
        waits.is_for_all |= !clause_operand(clause, OPERAND_PLAIN);
        LIST_FOR (operand, clause->operands) {
            if (operand->role == OPERAND_DEVNUM)
                waits.device = operand->expression;
            else
                LIST_PUSH(arena, waits.queues, operand->expression);
        }
    }
    return waits;
}

StringList selected_device_types(Arena *arena, const Directive *directive) {
    StringList names = named_device_types(arena, directive);
    if (names.count == 0 && (directive->kind != DIRECTIVE_SET || directive_find(directive, CLAUSE_DEVICE_NUM)))
        LIST_PUSH(arena, names, NULL);
    return names;
}
