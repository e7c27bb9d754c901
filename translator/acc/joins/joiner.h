/* What the parts of find_joins share. A walk goes through a run in the order of its first pass. It takes everything for
 * fixed that it has not seen change, so it starts again whenever it learns better. */
#ifndef ACCC_TRANSLATOR_ACC_JOINS_JOINER_H
#define ACCC_TRANSLATOR_ACC_JOINS_JOINER_H

#include "translator/acc/joins/joins.h"

#include <setjmp.h>

/* What is known of the file. */
typedef struct Survey {
    const AccUnit *acc;
    const Plan *plans;
    Map steps;         /* The FlowSteps, by their address in the text. */
    Map flows;         /* From a C function's name to its FlowFunction. */
    Map lasting_data;  /* The variables that an enter data or a declare directive names. */
    Map launchers;     /* What starts_regions has found out about each function. */
    bool may_get_data; /* Data may be present although no directive around a region says so. */
    bool allows_hope;
} Survey;

/* The function that the run stands in, or one call in it. */
typedef struct Activation {
    const struct Activation *caller;
    const Node *function;
    Map locals;  /* From a variable that is declared in the run to its Scalar. */
    Map extents; /* From the length_expression of its type to a Fixed. */
    Map items;   /* The Items that have become conditions. */
    Symbol *result, *exit;
    int loop_depth, return_count;
} Activation;

typedef struct Refusal {
    const char *reason;
    Location loc;
} Refusal;

/* What lasts from one walk to the next. */
typedef struct Lessons {
    Map interned;
    Map varies;          /* The locals, and the loads of the places, that change. */
    Map avoided;         /* The branches that cannot be joined, and that a fixed condition may keep the host out of. */
    Map stored_pointers; /* From those that are pointers to a FixedList. It starts anew when the others grow. */
    int steps;
    Refusal refusal;
    jmp_buf stop;
} Lessons;

typedef struct Joiner {
    Survey *survey;
    Arena *arena;
    Lessons *lessons;
    Join *join;
    Activation *activation;
    Location loc;
    Map listed, safe;  /* Of the Fixed values. */
    Map outer_extents; /* From a length_expression to the mention of a variable from outside that has it. */
    Map numbers;       /* From the load of a place that changes to the symbol of the device's copy. */
    Map first_values;  /* From such a symbol, or that of a local, to its Fixed value at this point of the first pass. */
    SymbolList written;           /* Those symbols, once for each store. */
    Map initial_pointers;         /* From the symbol of a local to the FixedList of its initialiser. */
    SymbolList assigned_pointers; /* Those that every way to this point stores to. */
    bool wants_first_values;
    /* The first pass gets here if all the `assumptions` hold, so what it evaluates here is safe to evaluate early. */
    bool is_certain;
    FixedList assumptions;
    const char *doubt; /* Why the last value asked for is not fixed. */
    int jump_count, loop_depth;
    int part_count, launch_count; /* A part in a loop counts as two launches. */
    const Node *plain_call;       /* The outermost one around this point whose function starts no region, or NULL. */
    const Node *avoidable;        /* The branch around this point that could be avoided, or NULL. */
    bool is_hopeful;              /* It counts on something that nothing in sight promises. */
} Joiner;

/* runs.c */
/* Whether a compute construct stands in it, or in a function of this file that it calls. */
bool starts_regions(Survey *survey, const Node *node);
/* What keeps the statements of a function from being joined, or NULL. */
const char *function_obstacle(const Survey *survey, const Symbol *function);

/* walk.c. Returns NULL and the reason if the statements cannot be joined. */
const Joiner *walk_run(Survey *survey, const Node *function, Node *const *statements, int count, Refusal *refusal);
_Noreturn void refuse_run(Joiner *j, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Notes that a local, or the place that a Fixed loads, changes. */
_Noreturn void walk_again(Joiner *j, const void *what_varies);
/* Called for each node. It refuses what the host alone may touch, and bounds the effort. */
void look_at(Joiner *j, const Node *node);

/* fixed.c. Where these return NULL, they say why in `doubt`. */
bool is_plain_number(const Type *type);
/* The type that a Fixed has for a value of this one, or NULL. */
const Type *fixed_type(const Type *type);
const Fixed *fixed_integer(Joiner *j, int64_t value);
const Fixed *fixed_spelling(Joiner *j, const char *text, const char *guard);
const Fixed *fixed_operation(Joiner *j, NodeKind operation, const Type *type, const Fixed *a, const Fixed *b);
const Fixed *fixed_cast(Joiner *j, const Type *type, const Fixed *value);
const Fixed *fixed_value(Joiner *j, const Node *node);
const Fixed *fixed_value_as(Joiner *j, const Node *node, const Type *type);
/* The value that it has the first time, even if it changes later. */
const Fixed *first_value(Joiner *j, const Node *node);
const Fixed *fixed_address(Joiner *j, const Node *place);
/* What a place in the host's memory holds when the run starts. */
const Fixed *fixed_load(Joiner *j, const Node *place);
const Fixed *fixed_length(Joiner *j, const Type *array);
const Fixed *fixed_size(Joiner *j, const Type *type);
_Noreturn void refuse_unknown(Joiner *j, const char *what);
/* The same if the value is NULL. */
const Fixed *need_fixed(Joiner *j, const Fixed *value, const char *what);
void require_fixed(const Fixed *condition);

/* scalars.c */
/* A number or a pointer of the host code. It has a value unless it changes. */
typedef struct Scalar {
    const Fixed *value;
    Symbol *number;
    const Fixed *address; /* NULL if it is declared in the run. */
    const void *identity; /* What stands for it in the lessons. */
} Scalar;

bool is_declared_in_run(const Joiner *j, const Node *place);
/* All NULL, with a `doubt`, if it cannot be found before the launch. */
Scalar read_scalar(Joiner *j, const Node *place);
/* `first` is what the first pass stores, or NULL. */
Scalar change_scalar(Joiner *j, const Node *place, const Fixed *first);
/* Returns the symbol to declare, or NULL for a variable that is fixed so far. `value` is its initial one, if fixed. */
Symbol *declare_local(Joiner *j, const Symbol *variable, bool has_initialiser, const Fixed *value);
/* Returns false unless this is the one assignment of a local that is fixed. */
bool define_local(Joiner *j, const Node *place, const Fixed *value);
/* Forgets the first values of what has been written since there were `count` stores. */
void forget_stores(Joiner *j, int count);
Symbol *new_number(Joiner *j, const char *name, const Type *type);
/* The first that is like this, or else a new one. */
JoinArgument *argument_for(Joiner *j, const char *name, Passing passing, const Fixed *host);
JoinArgument *add_argument(Joiner *j, const char *name, Passing passing, const Fixed *host);
JoinItem *add_join_item(Joiner *j, const char *name, ItemAction action, const Fixed *base, const Fixed *size);
/* Adds an item for each place that the host reads early. */
void list_reads(Joiner *j);

/* pointers.c */
/* All that an expression may give. Refuses the run if they are not known. */
FixedList pointer_values(Joiner *j, const Node *node);
void declare_pointer(Joiner *j, const Symbol *pointer, FixedList values);
void store_pointer(Joiner *j, Scalar pointer, FixedList values);

/* clauses.c */
const Plan *plan_of(const Joiner *j, const Node *directive);
const Fixed *operand_value(Joiner *j, const Clause *clause, const Operand *operand);
/* Those that say whether and when the directive is carried out. */
void check_clauses(Joiner *j, const Node *directive);
/* Whether a directive in sight says that the variable, or what it points to, is on the device before this one. */
bool is_promised(const Joiner *j, const Construct *construct, const Symbol *variable);
void count_on_data(Joiner *j, const Construct *construct, const Symbol *variable);
/* Makes the launch depend on the item being present. */
void add_condition(Joiner *j, const Item *item);
/* For a data construct or a wait directive, which do nothing in a join but demand. */
void join_clauses(Joiner *j, const Node *directive);

/* fortran_runs.c */
/* A copy with the directives in their places, or NULL if there is nothing to join. */
const Node *fortran_host_statements(const AccUnit *acc, const Node *function);
const char *fortran_item_text(const Item *item);
/* Refuses the run if it changes what a text that is evaluated before it depends on. */
void check_spellings(Joiner *j);

/* These return what stands for the nodes in the join's code. */
/* statements.c */
Node *join_statements(Joiner *j, Node *const *statements, int count);
Node *join_statement_expression(Joiner *j, const Node *node);
Node *join_call(Joiner *j, const Node *call);

/* expressions.c */
Node *join_expression(Joiner *j, const Node *node);
/* For a node that the first pass may not reach. */
Node *join_uncertain(Joiner *j, const Node *node, Node *(*join)(Joiner *j, const Node *node));
Node *joined_node(Joiner *j, const Node *node);
Node *mention_of(Joiner *j, Symbol *number);

/* parts.c */
Node *join_compute(Joiner *j, const Node *directive);

#endif
