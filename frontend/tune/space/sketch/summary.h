/* What a step does in all, with the steps in it and the procedures that they call. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_SUMMARY_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_SUMMARY_H

#include "frontend/tune/space/sketch/sketch.h"

typedef struct Touch {
    Variable *variable;
    unsigned access;
} Touch;

/* Its variables are the step's own procedure's, or global. A zeroed one is empty. */
typedef struct Summary {
    LIST(Touch) touches;
    ProcedureList callees; /* At any depth. */
    const Step *host_step; /* The first that has work for the host. */
    bool calls_other_files;
} Summary;

const Summary *summary_of(Sketch *sketch, const Step *step);
Summary summary_of_run(Arena *arena, Sketch *sketch, Run run);
/* Only its own expressions, without the procedures that they call. */
Summary summary_of_mentions(Arena *arena, const Step *step);

void summary_add(Arena *arena, Summary *summary, const Summary *more);
/* `callee` is in the terms of the procedure that is called. */
void summary_add_call(Arena *arena, Sketch *sketch, Summary *summary, const Invocation *call, const Summary *callee);
/* The same, for all that the procedure does. */
void summary_add_whole_call(Arena *arena, Sketch *sketch, Summary *summary, const Invocation *call);

bool summary_calls(const Summary *summary, const Procedure *procedure);
/* Also through a record that it is a member of. */
unsigned summary_access(const Summary *summary, const Variable *variable);
/* To it and to its allies. */
unsigned summary_access_of_allies(const Summary *summary, const Variable *variable);
/* Whether the formula's value may change. */
bool summary_changes(Arena *arena, const Summary *summary, const Formula *formula);

/* The value that a callee's formula has for its caller; NULL if the callee may change it. */
const Formula *formula_in_caller(Arena *arena, Sketch *sketch, const Invocation *call, const Formula *formula);

#endif
