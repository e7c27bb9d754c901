/* The model of one function, with what is inlined into it: values in static single assignment, in blocks, in loops.
 * A value is made once where it can be shared, and in the outermost loop in which it does not change. Those that turn
 * out to be needed are charged at points, which are places in the text. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_GRAPH_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_GRAPH_H

#include "backends/pezy/instrument/library.h"
#include "backends/pezy/instrument/survey.h"

typedef struct Value Value;
typedef struct Block Block;
typedef LIST(Value *) ValueList;

typedef enum StepKind {
    STEP_ISSUE,
    STEP_SPECIAL,
    STEP_WAIT,  /* For the thread's loads. */
    STEP_REARM, /* The load that was hoisted out of the loop ahead must happen again. `count` is its flag. */
} StepKind;

typedef struct Step {
    StepKind kind;
    int count;
} Step;

typedef LIST(Step) Point;

/* What is added to the text of one node. */
typedef struct Note {
    Point before; /* A statement; a loop, but for its initialisation; or a call, but for its arguments. */
    Point after;
    bool is_read, is_written; /* It is an lvalue in memory. */
    Value *address;
    Value *load, *store;     /* NULL or not live where the machine would make no access. */
    struct Instance *callee; /* Of a call that is inlined. */
} Note;

/* A function as it stands, or a copy of it for one call. */
typedef struct Instance {
    const Function *function;
    const struct Instance *caller; /* NULL unless it is a copy. */
    int number, flag_count;
    Map notes;
} Instance;

typedef LIST(Instance *) InstanceList;

typedef struct Loop {
    struct Loop *parent;
    Block *preheader, *header;
    Instance *instance;
    int arm_depth; /* How many conditional arms are around it. */
} Loop;

struct Block {
    int number; /* They are made in the order of the text. */
    Block *dominator;
    LIST(Block *) predecessors;
    Loop *loop;
    ValueList merges, values;
    Point *exit;
    ValueList needed_ahead, pending_at_exit; /* For the scheduler. */
};

typedef enum Operation {
    VALUE_INTEGER, /* `detail` */
    VALUE_LITERAL, /* Another constant. */
    VALUE_INPUT,   /* In a register from the start. */
    VALUE_MERGE,   /* An operand for each predecessor. */
    VALUE_PART,    /* Of an aggregate in registers, at the offset `detail`. Like the next two, it is no instruction. */
    VALUE_REPLACE, /* The aggregate with that part replaced. */
    VALUE_NEGATE,
    VALUE_ADD, /* One that could take a multiplication in. */
    VALUE_MULTIPLY,
    VALUE_COMPARE,
    VALUE_COMPUTE,
    VALUE_LOAD,
    VALUE_STORE,
    VALUE_EFFECT, /* A branch or a call. All work before it is finished first. */
} Operation;

enum { MAX_OPERANDS = 3 };

/* Two computations with equal keys give the same value. It has no padding, since its bytes are hashed. */
typedef struct Key {
    int64_t operation, detail;
    const void *tag;
    Value *operands[MAX_OPERANDS];
} Key;

enum { MAX_TERMS = 8 };

typedef struct Term {
    Value *value;
    int64_t factor;
    int level; /* In how many of the current loops it changes. */
} Term;

typedef struct Sum {
    Term terms[2 * MAX_TERMS];
    int count;
    int64_t constant;
} Sum;

struct Value {
    Operation operation;
    int64_t detail;
    ValueList operands;
    Cost cost;
    int number;
    Block *block;
    bool is_pointer;
    bool is_origin;     /* A kernel's pointer argument, or the address of a variable. */
    const Sum *sum;     /* What an integer is known to equal, or NULL. */
    Point *point;       /* Of an access or effect that is a place in the text; else NULL. */
    Loop *hoisted_from; /* A load that happens only once per run of this loop, which its `flag` records. */
    int flag;
    /* For the scheduler. */
    bool is_live;
    int user_count, fused_count, put_off_in_pass, pending_in_epoch;
};

typedef struct Graph {
    Arena *arena;
    LIST(Block *) blocks;
    ValueList roots; /* The stores and effects that can be reached. */
    Map by_key, integers;
    int value_count;
} Graph;

Block *graph_add_block(Graph *graph, Block *dominator, Loop *loop);
Block *graph_common_dominator(Block *a, Block *b);

/* A value that is in no block's list yet. */
Value *graph_new_value(Graph *graph, Operation operation, Block *block);
Value *graph_integer(Graph *graph, int64_t integer);

/* A value with this key that is at hand in `block`, or NULL. */
Value *graph_find(const Graph *graph, const Key *key, const Block *block);
/* Makes `value` known by the key in the blocks that `block` dominates. */
void graph_remember(Graph *graph, const Key *key, Value *value, Block *block);

/* For a loop that is still being built. */
bool value_varies_in(const Value *value, const Loop *loop);
bool value_is_constant(const Value *value);

Note *instance_note(Arena *arena, Instance *instance, const Node *node);

#endif
