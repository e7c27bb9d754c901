/* The ways to give one source file its directives. A candidate is a choice for each gene; the searches know no more. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_H
#define ACCC_FRONTEND_TUNE_SPACE_H

#include "frontend/driver/driver.h"
#include "xcodeml/support/buffer.h"

typedef struct TuneLoop {
    int index; /* In Space.loops. */
    const char *function, *header;
    int first_line, last_line;
    struct TuneLoop *parent;
    LIST(struct TuneLoop *) children;
    bool has_directives;   /* It is in a compute construct already. */
    const char *exclusion; /* Why no region can be written around it, or NULL. */
    const char *obstacle;  /* Why neither it nor a loop in it can run in parallel, or NULL. */
} TuneLoop;

typedef enum GeneKind {
    GENE_REGION, /* Choice 1 wraps the loop in `kernels`. */
    GENE_JOIN,   /* Choice 1 joins its region to the one before. */
    GENE_DATA,   /* Choice 1 keeps the data of the regions inside on the device for the whole loop. */
    GENE_CLAUSE  /* Its collapse, its tile, or a part of its launch shape. */
} GeneKind;

/* Choice 0 leaves the source as it is. */
typedef struct Gene {
    GeneKind kind;
    const TuneLoop *loop;
    int choice_count;
} Gene;

typedef struct Space {
    const char *path;
    Buffer text;            /* The user's own bytes. */
    LIST(TuneLoop *) loops; /* In source order, so a parent comes before its children. */
    LIST(Gene) genes;
    struct SpaceDetail *detail;
} Space;

/* Returns NULL after reporting errors. */
Space *space_load(const Driver *driver, Input *input);

/* Sets every choice that has no effect to 0, so that equal programs have equal choices. The outer of two regions wins.
 */
void space_normalise(const Space *space, int *choices);

/* The user's file with only directive lines added or changed. */
void space_write(const Space *space, const int *choices, Buffer *out);

/* A serial version that, at exit, writes a line "index entries seconds" for each loop to the file that
 * ACCC_TUNE_PROFILE names. `support` gets a C file to link with it. */
void space_write_profiled(const Space *space, Buffer *out, Buffer *support);

#endif
