/* Builds the graph in one walk over the tree, in the order of evaluation. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_BUILDER_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_BUILDER_H

#include "backends/pezy/instrument/model/graph.h"

/* A way through the function, up to some place. */
typedef struct Path {
    Block *block;
    /* The last store to each alias class, and then the value of each variable in registers that is in scope. */
    ValueList slots;
    bool is_dead; /* It is never taken. Its code is walked all the same, so that its accesses are checked. */
} Path;

typedef LIST(Path) PathList;

typedef struct Fork {
    Path if_true, if_false;
} Fork;

typedef struct Switch {
    Path head;
    bool has_default;
} Switch;

/* What belongs to one instance while it is walked. */
typedef struct Frame {
    Instance *instance;
    Map slot_of_variable, labels;
    PathList *breaks, *continues, returns;
    Switch *innermost_switch;
    int result_slot;
} Frame;

typedef struct Builder {
    Arena *arena;
    const Survey *survey;
    const InstrumentOptions *options;
    InstanceList *instances;
    Graph graph;
    Frame *frame;
    Path path;
    Loop *loop;
    int arm_depth;
} Builder;

static inline Note *note_of(Builder *b, const Node *node) {
    return instance_note(b->arena, b->frame->instance, node);
}

/* functions.c. Adds the function's instance, and those of what is inlined into it, to `instances`. */
Graph build_graph(const Survey *survey, const InstrumentOptions *options, const Function *function,
                  InstanceList *instances);
Value *evaluate_call(Builder *b, const Node *call);
Value *evaluate_machine_macro(Builder *b, const Node *macro);
void walk_return(Builder *b, const Node *statement);

/* values.c */
Value *value_literal(Builder *b, const void *tag, int64_t detail);
Value *value_input(Builder *b);
/* The outermost of the current loops that a computation can be moved out of, or NULL. */
Loop *loop_to_leave(const Builder *b, const Key *key, bool may_speculate, const Instance *within);
Value *value_compute(Builder *b, Key key, Cost cost);
Value *value_effect(Builder *b, Operation operation, ValueList operands, Cost cost, Point *point);

/* paths.c. Ends the current block at `exit`, and returns the path so far. The walk goes on in dead code. */
Path path_leave(Builder *b, Point *exit);
/* Starts a block where the paths meet. Only their first `slot_count` slots stay in scope. */
void path_join(Builder *b, PathList paths, int slot_count);
void path_resume(Builder *b, Path path);
/* Starts a block that later jumps come back to. `changes` tells for each slot whether they may bring another value. */
Path path_begin_cycle(Builder *b, Path entry, const bool *changes);
void path_close_cycle(Builder *b, const Path *head, const Path *back);
void path_store_to(Builder *b, AliasSet classes, Value *store);
int path_add_slot(Builder *b, Value *value);

/* sums.c: integers and addresses. */
Value *sum_add(Builder *b, Value *left, Value *right, int64_t factor); /* left + factor * right */
typedef struct Address {
    Value *base, *index; /* Either may be NULL. */
    int64_t scale, offset;
} Address;
Address sum_split_address(Builder *b, Value *address);

/* arithmetic.c */
typedef struct Typed {
    Value *value;
    const Type *type; /* Decayed. */
} Typed;
Value *arithmetic_convert(Builder *b, Typed operand, const Type *type);
Value *arithmetic_unary(Builder *b, NodeKind kind, Typed operand, const Type *type);
Typed arithmetic_binary(Builder *b, NodeKind kind, Typed left, Typed right);
Value *arithmetic_size_of(Builder *b, const Type *type);

/* places.c */
Value *place_address(Builder *b, const Node *node);
Value *place_read(Builder *b, const Node *node);
Value *place_assign(Builder *b, const Node *assignment);
/* `initial` may be NULL. */
void place_declare(Builder *b, const Symbol *variable, Value *initial);
int *place_slot(Builder *b, const Symbol *variable);

/* expressions.c */
Value *evaluate(Builder *b, const Node *node);
Typed evaluate_operand(Builder *b, const Node *node);
Value *evaluate_as(Builder *b, const Node *node, const Type *type);
Fork evaluate_condition(Builder *b, const Node *node);

/* statements.c. Returns the value of its last statement, if that is an expression. */
Value *walk_block(Builder *b, const Node *block);

/* Lists that last to the end of the enclosing block. */
#define PATHS(...) ((PathList){.items = (Path[]){__VA_ARGS__}, .count = COUNT_OF(((Path[]){__VA_ARGS__}))})
#define VALUES(...) ((ValueList){.items = (Value *[]){__VA_ARGS__}, .count = COUNT_OF(((Value *[]){__VA_ARGS__}))})

#endif
