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
    bool is_parallel;      /* Its own iterations can run in parallel. */
    const char *exclusion; /* Why no region can be written around it, or NULL. */
    const char *obstacle;  /* Why neither it nor a loop in it can run in parallel, or NULL. */
    const char *caveat;    /* What a region around it leaves to accc, and other compilers may not do; or NULL. */
} TuneLoop;

typedef enum GeneKind {
    GENE_REGION, /* Choice 1 wraps the loop in `kernels`. */
    GENE_JOIN,   /* Choice 1 joins its regions to those before it: in one construct, or else by their data. */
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
    uint64_t digest;        /* Of the text as it was parsed, with the files that it includes. */
    StringList files;       /* Those that the text was read from. */
    LIST(TuneLoop *) loops; /* All of them, in source order, so a parent comes before its children. */
    LIST(Gene) genes;
    struct SpaceDetail *detail;
} Space;

/* Returns NULL after reporting errors. The driver must last as long as the space. */
Space *space_load(const Driver *driver, Input *input);

/* Sets each choice that has no effect to 0, so that equal programs have equal choices. Of two regions the outer wins.
 */
void space_normalise(const Space *space, int *choices);

/* The user's file with only directive lines added or changed. */
void space_write(const Space *space, const int *choices, Buffer *out);

/* A few words for a choice other than 0, such as "tile(32, 4)". */
const char *space_describe(const Space *space, int gene, int choice);

/* A serial version, without the file's own directives. At exit it writes "total SECONDS", and "INDEX ENTRIES SECONDS"
 * for each loop, to the file that ACCC_TUNE_PROFILE names; a Fortran program only if some loop has run. The seconds are
 * processor time, and include the loops inside. A loop that cannot be measured gets the figures of the one around it,
 * or of the program. */
void space_write_profiled(const Space *space, Buffer *out);

#endif
