/* What the clauses of one directive ask for one array on MN-Core. */
#ifndef ACCC_XCODEML_ARRAY_LAYOUT_H
#define ACCC_XCODEML_ARRAY_LAYOUT_H

#include "xcodeml/directive.h"

enum { LAYOUT_CLAUSE_COUNT = CLAUSE_SHADOW - CLAUSE_L2 + 1, LAYOUT_MAX_RANK = 7 };
enum { LAYOUT_ANY_GENERATION, LAYOUT_GENERATIONS = 2 };

typedef struct ArrayLayout {
    const char *name;
    const Node *reference; /* In its data clause. */
    int rank;
    int64_t extents[LAYOUT_MAX_RANK];           /* Outermost in memory first. 0 for one that is no constant. */
    bool is_reversed;                           /* The program writes the dimensions innermost first. */
    int generation;                             /* 1, 2 or LAYOUT_ANY_GENERATION. */
    const Clause *clauses[LAYOUT_CLAUSE_COUNT]; /* From CLAUSE_L2 on; NULL where there is none. */
    LIST(int64_t) words;                        /* As accc_wish takes them. */
} ArrayLayout;

typedef LIST(const ArrayLayout *) ArrayLayoutList;

#endif
