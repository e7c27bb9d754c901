/* The walks through one run, until one has met nothing new. */
#include "translator/acc/joins/joiner.h"

enum { MOST_STEPS = 200000 };

static _Noreturn void learn(Joiner *j, Map *lesson, const void *subject) {
    map_put(j->arena, lesson, subject, j);
    j->lessons->stored_pointers = (Map){0};
    longjmp(j->lessons->stop, 1);
}

void refuse_run(Joiner *j, const char *format, ...) {
    if (j->avoidable && j->lessons->steps <= MOST_STEPS)
        learn(j, &j->lessons->avoided, j->avoidable);
    va_list arguments;
    va_start(arguments, format);
    Refusal refusal = {arena_vformat(j->arena, format, arguments), j->loc};
    va_end(arguments);
    if (j->plain_call)
        refusal = (Refusal){arena_format(j->arena, "in '%s', %s", j->plain_call->kids[0]->symbol->name, refusal.reason),
                            j->plain_call->loc};
    j->lessons->refusal = refusal;
    longjmp(j->lessons->stop, 1);
}

void walk_again(Joiner *j, const void *what_varies) {
    learn(j, &j->lessons->varies, what_varies);
}

void look_at(Joiner *j, const Node *node) {
    if (++j->lessons->steps > MOST_STEPS)
        refuse_run(j, "the host code is too long");
    if (node->kind == NODE_OPAQUE)
        refuse_run(j, "%s",
                   acc_is_fortran(j->survey->acc) ? node->text : "the host runs code that accc does not understand");
    if (node->type && (node->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)))
        refuse_run(j, "the host makes a volatile or atomic access");
}

static bool walk_once(Joiner *j, Node *const *statements, int count) {
    if (setjmp(j->lessons->stop))
        return false;
    j->join->code = join_statements(j, statements, count);
    list_reads(j);
    if (acc_is_fortran(j->survey->acc))
        check_spellings(j);
    return true;
}

const Joiner *walk_run(Survey *survey, const Node *function, Node *const *statements, int count, Refusal *refusal) {
    Arena *arena = survey->acc->unit->arena;
    Lessons *lessons = ARENA_NEW(arena, Lessons);
    Joiner *j = ARENA_NEW(arena, Joiner);
    while (!lessons->refusal.reason) {
        *j = (Joiner){survey, arena, lessons, ARENA_NEW(arena, Join), ARENA_NEW(arena, Activation), .is_certain = true};
        *j->join = (Join){.function = function, .first = statements[0], .last = statements[count - 1]};
        j->activation->function = function;
        if (walk_once(j, statements, count))
            return j;
    }
    *refusal = lessons->refusal;
    return NULL;
}
