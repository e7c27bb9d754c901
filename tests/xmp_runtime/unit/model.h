/* Random distributed arrays, each with a serial copy. Who owns what is worked out here from the specification's
 * formulas, and not asked of the runtime. All ranks draw the same numbers. */
#ifndef ACCC_TESTS_XMP_MODEL_H
#define ACCC_TESTS_XMP_MODEL_H

#include "accc_xmp_abi.h"

#include <stdbool.h>

typedef AcccXmpWord Word;

enum { MAX_RANK = 3, MAX_NODES = 32 };

extern int own_rank, rank_count;

void seed_with(unsigned seed);
/* Both ends may come. */
int draw(int lowest, int highest);
/* ACCC_XMP_ASYNC or 0. */
Word draw_async(void);

/* Stops the program, naming the seed, unless the two are equal. */
#define EXPECT(want, got) expect_equal((want), (got), #got, __FILE__, __LINE__)
void expect_equal(double want, double got, const char *text, const char *file, int line);

typedef struct Ranks {
    int first, count, step;
} Ranks;

Ranks all_ranks(void);
Ranks random_ranks(void);
/* The index of a rank among them, or -1. */
int ranks_index(Ranks ranks, int rank);
/* The caller releases it. */
AcccXmpObject *ranks_nodes(Ranks ranks, int rank, const Word *extents);

/* A dimension of an array, with the dimension of the template that it is aligned with. */
typedef struct Axis {
    Word lower, upper;
    Word format, width, sizes[MAX_NODES];
    Word template_lower, template_upper, offset;
    int template_axis;
    int parts, node_stride;
    Word below, above; /* The shadow. */
    Word layout[ACCC_XMP_LAYOUT_WORDS];
} Axis;

typedef struct Array {
    AcccXmpObject *object, *template;
    bool is_replicated;
    Ranks ranks;
    int rank;
    Axis axes[MAX_RANK];
    bool is_real; /* Doubles or ints. */
    void *storage;
    Word held_count;
    double *serial;
    Word count;
} Array;

/* What is not given is drawn. */
typedef struct Wish {
    const char *name;
    Ranks ranks;
    int rank;
    Word extents[MAX_RANK];
    bool may_be_replicated, is_real;
} Wish;

enum { UNSET = -7 };

/* Its elements are small random integers, and its halo is UNSET. */
Array array_new(Wish wish);
void array_free(Array *array);
/* Copies the serial values to the elements that this rank owns. */
void array_publish(Array *array);
/* Checks that this rank's elements have the serial values, and that its halo is UNSET. */
void array_check(const Array *array);

typedef struct Index {
    Word at[MAX_RANK];
} Index;

Word axis_extent(const Axis *axis);
int axis_owner(const Axis *axis, Word index);
/* The part that a rank has of it, or -1. */
int axis_part(const Array *array, const Axis *axis, int rank);
bool array_owns(const Array *array, int rank, Index index);
/* Whether two of its ranks differ only in the parts that they have. */
bool array_is_same_copy(const Array *array, int rank, int other);

Word serial_position(const Array *array, Index index);
Index serial_index(const Array *array, Word position);

/* A cell is a position in this rank's storage. */
Index cell_index(const Array *array, Word cell);
double cell_value(const Array *array, Word cell);
void cell_set(Array *array, Word cell, double value);

#endif
