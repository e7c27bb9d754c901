/* Numbers that the runtime can work out before a region starts: the terms of accc_footprint_abi.h. */
#ifndef ACCC_TRANSLATOR_ACC_FOOTPRINT_TERMS_H
#define ACCC_TRANSLATOR_ACC_FOOTPRINT_TERMS_H

#include "xcodeml/support/map.h"
#include "xcodeml/tree.h"

/* These are the ABI's constants of the same names after ACCC_. */
typedef enum TermOperation {
    TERM_CONSTANT,
    TERM_UNKNOWN,
    TERM_LOAD,
    TERM_COUNTER,
    TERM_RUNS,
    TERM_CONVERT,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT,
    TERM_BIT_AND,
    TERM_BIT_OR,
    TERM_BIT_XOR,
    TERM_LESS,
    TERM_EQUAL,
    TERM_NOT,
    TERM_AND,
    TERM_CHOOSE,
} TermOperation;

enum { TYPE_BITS_SIZE = 15, TYPE_BITS_UNSIGNED = 16, TYPE_BITS_REAL = 32, TERM_TYPE_FACTOR = 64, TERM_FALLS = 32 };
/* Some types of terms. The exact one never overflows. */
enum { EXACT_TERM = 0, LONG_TERM = 8, TRUTH_TERM = TYPE_BITS_UNSIGNED + 1, DOUBLE_TERM = TYPE_BITS_REAL + 8 };
enum { TERM_OPERAND_COUNT = 3 };

/* Equal terms are one object, except that each counter and each unknown is its own. */
typedef struct Term {
    TermOperation operation;
    int type;
    const struct Term *operands[TERM_OPERAND_COUNT];
    double constant;
    int argument; /* Of a load. */
    int epoch;    /* Loads are equal only if no store lies between them. */
    bool falls;   /* Of a counter. */
    int number;   /* Higher than those of its operands. */
    /* These two are set once the walk is over. */
    bool is_doubtful; /* It depends on an unknown. */
    bool is_indirect; /* It depends on an element that changes from one iteration to the next. */
    /* What an unknown is, to follow "depends on". */
    const char *doubt;
} Term;

typedef struct Terms {
    Arena *arena;
    LIST(Term *) in_order;
    Map of_contents;
} Terms;

/* Returns false for a type that no term has. */
bool term_type_of(const Type *type, int *term_type);

const Term *term_constant(Terms *terms, int type, double value);
const Term *term_unknown(Terms *terms, int type, const char *doubt);
const Term *term_load(Terms *terms, int type, const Term *is_reached, const Term *offset, int argument, int epoch);
/* The value of a scalar when the region starts. */
const Term *term_argument(Terms *terms, int type, int argument);
const Term *term_counter(Terms *terms, int type, const Term *first, const Term *limit, const Term *step, bool falls);
const Term *term_runs(Terms *terms, const Term *counter);
const Term *term_converted(Terms *terms, int type, const Term *term);
/* From TERM_ADD to TERM_BIT_XOR. The operands are taken as they are. */
const Term *term_arithmetic(Terms *terms, TermOperation operation, int type, const Term *left, const Term *right);
const Term *term_comparison(Terms *terms, TermOperation operation, const Term *left, const Term *right);
const Term *term_truth(Terms *terms, const Term *term);
const Term *term_not(Terms *terms, const Term *truth);
const Term *term_and(Terms *terms, const Term *left, const Term *right);
const Term *term_or(Terms *terms, const Term *left, const Term *right);
const Term *term_choice(Terms *terms, const Term *truth, const Term *first, const Term *second);

bool term_is(const Term *term, double constant);
/* Whether a truth is `weaker` with tests added to it. */
bool term_implies(const Term *truth, const Term *weaker);
/* For r && c and r && !c, returns r. Otherwise NULL. */
const Term *term_split_by(const Term *one, const Term *other);

#endif
