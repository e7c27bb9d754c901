/* A file's procedures in one shape for both languages: their statements by line, and what each does with which
 * variable. It says where directives can stand and which data they must name. Whether a loop is parallel is for the
 * translator. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_SKETCH_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_SKETCH_H

#include "frontend/tune/space/sketch/formula.h"
#include "frontend/tune/space/text/edits.h"
#include "xcodeml/directive.h"

typedef struct Step Step;
typedef struct Procedure Procedure;
typedef LIST(Step *) StepList;
typedef LIST(Procedure *) ProcedureList;

typedef enum VariableKind {
    VARIABLE_SCALAR,  /* Also a single record. */
    VARIABLE_ARRAY,   /* Its name alone says how large it is. */
    VARIABLE_POINTER, /* A clause must give its extent: a C pointer, or an assumed-size array. */
} VariableKind;

enum { MOST_OPEN_DIMENSIONS = 3 };

/* A name, or a path of members from one. */
struct Variable {
    VariableKind kind;
    const char *name;     /* The whole path. */
    const void *declared; /* The front end's own record of it. */
    Procedure *owner;     /* NULL for one that lasts as long as the program. */
    Variable *parent;
    const char *member_name;
    VariableList members;
    int open_dimensions;         /* Of a pointer: those that need an extent. */
    int fixed_rank;              /* Of an assumed-size array: the dimensions before that one. */
    const Formula *element_size; /* In C, of what those dimensions lead to. */
    bool is_parameter, is_external, is_constant, is_allocatable;
    /* An array that starts with no values, and keeps none, when its owner runs; or with no owner, the program. */
    bool is_temporary;
    bool is_alias;    /* It only ever stands for the memory of others. */
    bool is_pinned;   /* Its memory may be reached in ways that the sketch does not show. */
    Variable *ally;   /* The next in a ring of those that may stand for the same memory. */
    int declare_line; /* A declare directive for a global goes before this line; or 0. */
    int definition_count;
    const Formula *definition; /* Of a scalar: the last value that the text gives it. */
};

enum {
    READS = 1,
    WRITES = 2,
    TESTS = 4,      /* With READS, for an integer outside any subscript. */
    REBINDS = 8,    /* An array or a pointer gets new memory, or loses its own. */
    REDIRECTS = 16, /* It gets that of an ally. */
    SHIFTS = 32,    /* With REDIRECTS: perhaps not from the start. */
};

typedef struct Mention {
    Variable *variable;
    unsigned access;
    bool is_conditional;                             /* It is under ?:, && or ||. */
    const Formula *subscripts[MOST_OPEN_DIMENSIONS]; /* The highest, in each open dimension. */
    const char *element;                             /* As a clause would name the one that it reads, or NULL. */
} Mention;

typedef struct Actual {
    Variable *variable; /* What is passed by reference, or NULL. */
    const Formula *value;
    bool is_part;   /* It may start anywhere in the variable. */
    bool is_copied; /* The callee may get a temporary. */
} Actual;

/* A call of one of the file's procedures. */
typedef struct Invocation {
    Procedure *callee;
    Step *step;
    LIST(Actual) actuals;
} Invocation;

/* Memory that a pointer is given: new bytes, a function's result, or that of another variable. With none, unknown. */
typedef struct Binding {
    Variable *target;
    Step *step;
    int dimension; /* 1 for p[i] = ... */
    const Formula *bytes;
    const Invocation *result_of;
    Variable *source;
    bool is_part;
} Binding;

typedef enum StepKind {
    STEP_PLAIN,
    STEP_ASSIGNMENT,
    STEP_BLOCK,
    STEP_BRANCH, /* Its steps are blocks, of which one runs or none. */
    STEP_LOOP,
    STEP_DIRECTIVE, /* Its steps are what it governs. */
} StepKind;

/* The index runs from `lowest` to `highest`, in either direction. */
typedef struct Counting {
    Variable *index;
    const Formula *lowest, *highest;
    bool skips; /* It may fall short of one end. */
} Counting;

/* A statement. Its mentions and invocations are those of its own expressions, and not of the steps in it. */
struct Step {
    StepKind kind;
    int index, last_index; /* In Sketch.steps: its own, and that of the last step in it. */
    Procedure *procedure;
    Step *parent;
    int position; /* Among the parent's steps. */
    StepList steps;
    const void *scope;
    int line;                             /* Where it starts; 0 in another file. */
    int shown_line;                       /* The same, or else the line that includes that file. */
    int first_line, last_line;            /* With the host compiler's own directives before it. */
    const char *crowding;                 /* Why no directive can govern it, or NULL. */
    bool has_room_before, has_room_after; /* For a line with a statement or a directive that stands alone. */
    bool is_jump_target;
    bool holds_only_device_code; /* It is a do concurrent loop or the like, in which no directive can stand. */
    LIST(Mention) mentions;
    LIST(Invocation *) invocations;
    const char *host_work; /* What in it only the host can do, such as "input or output"; or NULL. */
    bool calls_other_files;
    Counting counting;
    const char *condition;   /* Of a branch with no room inside: its test, if a clause can repeat it. */
    DirectiveKind directive; /* Its own lines are `line` to `directive_last_line`. */
    int directive_last_line;
    const struct Summary *summary; /* Once summary_of has made it. */
};

/* `to` is the loop for an exit or a cycle, and NULL for a return. */
typedef struct Jump {
    const Step *from, *to;
} Jump;

struct Procedure {
    const char *name;
    Step *body;
    VariableList parameters; /* NULL for one that is no variable. */
    Variable *result;
    LIST(Jump) jumps;
    LIST(const Invocation *) callers;
    bool is_in_file; /* And not in one that it includes. */
    bool is_external, is_routine, is_main;
    bool is_passed;          /* It has callers that the sketch does not show. */
    const char *restriction; /* Why it can hold no compute construct, or NULL. */
    bool is_being_summarised;
    int routine_line; /* Routine directives for it, or for what it calls, go before this line; or 0. */
};

typedef struct Sketch {
    Arena *arena;
    Source source;
    ProcedureList procedures;
    StepList steps; /* In source order. */
    VariableList variables;
    LIST(Binding) bindings;
    bool has_main;
    /* Whether its name means that variable, which is no member, just before the step. */
    bool (*is_visible)(const struct Sketch *sketch, const Step *step, const Variable *variable);
    void *reader;
} Sketch;

/* For the readers of the two languages. A step is finished after all those in it. */
Procedure *sketch_add_procedure(Sketch *sketch, const char *name);
Step *sketch_add_step(Sketch *sketch, Procedure *procedure, Step *parent, StepKind kind);
void sketch_finish_step(Sketch *sketch, Step *step);
/* Sets its lines from its bytes in the expansion. Returns what follows it on its last line. */
Line sketch_place_step(const Sketch *sketch, Step *step, size_t begin, size_t end);
Variable *sketch_add_variable(Sketch *sketch, Variable model);
void sketch_add_mention(Sketch *sketch, Step *step, Mention mention);
Invocation *sketch_add_invocation(Sketch *sketch, Step *step, Procedure *callee);
void sketch_add_binding(Sketch *sketch, Binding binding);
void variables_ally(Variable *a, Variable *b);
void variable_define(Variable *variable, const Formula *value);

/* The member that has the model's `member_name`, which is made like the model if it is new. */
Variable *sketch_member(Sketch *sketch, Variable *parent, Variable model);
/* What a callee's variable is to its caller: itself if it is not the callee's own, and else NULL unless it is passed.
 */
Variable *sketch_variable_of_caller(Sketch *sketch, const Invocation *invocation, Variable *variable);
/* The actual argument for the parameter that the variable is or is a member of; or NULL. */
const Actual *invocation_actual(const Invocation *invocation, const Variable *variable);
bool sketch_can_name(const Sketch *sketch, const Step *step, const Variable *variable);

const Formula *variable_formula(Arena *arena, Variable *variable);
bool variable_is_data(const Variable *variable);
bool variable_is_part_of(const Variable *variable, const Variable *whole);
bool variables_are_allies(const Variable *a, const Variable *b);

/* Neighbouring steps of one parent. */
typedef struct Run {
    const Step *first, *last;
} Run;

typedef LIST(Run) RunList;

static inline Run run_of(const Step *step) {
    return (Run){step, step};
}

static inline StepList run_steps(Run run) {
    const Step *first = run.first;
    return (StepList){.items = first->parent->steps.items + first->position,
                      .count = run.last->position - first->position + 1};
}

static inline Run run_of_body(const Procedure *procedure) {
    StepList steps = procedure->body->steps;
    return (Run){steps.items[0], steps.items[steps.count - 1]};
}

static inline bool run_holds(Run run, const Step *step) {
    return step && step->index >= run.first->index && step->index <= run.last->last_index;
}

/* A jump that leaves the run or enters it, or NULL. */
const Jump *run_find_crossing_jump(Run run);
/* The step, and those after it up to the last that it jumps to. */
Run run_with_exits(const Step *step);
/* Whether it is in a do concurrent loop or the like. */
bool step_forbids_directives(const Step *step);
/* The compute construct that the step is or is in, or NULL. */
const Step *step_compute_construct(const Step *step);

#endif
