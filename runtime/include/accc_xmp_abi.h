/* What translated XcalableMP code calls, in both languages. Objects that users keep depend on every line here: add to
 * it, never change it.
 *
 * The translator pastes this file into preprocessed text, so it is C89, includes nothing and needs no macro. All
 * numbers are words, so that Fortran can pass each list as an array constructor. Every list of dimensions starts with
 * the one that varies fastest, as in parentheses, and dimensions count from 0. */

__extension__ typedef long long AcccXmpWord;

/* A node array, a template or a distributed array: what xmp_desc_of gives. */
typedef struct AcccXmpObject AcccXmpObject;

/* Starts MPI unless the program has, and names the directive that the next calls belong to. Here and below, a text
 * ends with a null character and is copied. */
void accc_xmp_at(const char * /* file */, AcccXmpWord /* line */);

/* A section has four words for each dimension: flags, the first index, the last index, and the step. Null is the
 * whole. */
enum {
    ACCC_XMP_NO_FIRST = 1,
    ACCC_XMP_NO_LAST = 2,
    ACCC_XMP_LENGTH = 4,     /* The third word is a length. */
    ACCC_XMP_SINGLE = 8,     /* The first index alone, which takes the dimension away. */
    ACCC_XMP_OWN = 16,       /* An asterisk. */
    ACCC_XMP_FROM_ZERO = 32, /* Nodes in brackets. */
    ACCC_XMP_LOOP_INDEX = 64 /* A subscript that varies with an index of the loop. */
};

/* An element's type is its size in bytes and one of these. Reals and complex numbers are C's, and QUAD is real(16). */
enum {
    ACCC_XMP_BYTES,
    ACCC_XMP_SIGNED,
    ACCC_XMP_UNSIGNED,
    ACCC_XMP_REAL,
    ACCC_XMP_COMPLEX,
    ACCC_XMP_LOGICAL,
    ACCC_XMP_QUAD
};

/* Declarations. An object lives until it is released and nothing is built on it. */

enum { ACCC_XMP_ANY_EXTENT = -1 };
enum { ACCC_XMP_OF_ALL, ACCC_XMP_OF_EXECUTING, ACCC_XMP_OF_SECTION };
AcccXmpObject *accc_xmp_nodes(const char * /* name */, AcccXmpWord /* rank */, const AcccXmpWord * /* extents */,
                              AcccXmpWord /* origin */, AcccXmpObject * /* parent */,
                              const AcccXmpWord * /* section */);

/* A template is fixed once it has its bounds, its distribution, and after that the sizes of each gblock. */
AcccXmpObject *accc_xmp_template(const char * /* name */, AcccXmpWord /* rank */);
void accc_xmp_template_bounds(AcccXmpObject *, const AcccXmpWord * /* the lower and upper of each dimension */);

/* A format is one of these, and then the width in parentheses, which only the _OF forms read. */
enum { ACCC_XMP_WHOLE, ACCC_XMP_BLOCK, ACCC_XMP_BLOCK_OF, ACCC_XMP_CYCLIC, ACCC_XMP_CYCLIC_OF, ACCC_XMP_GBLOCK };
void accc_xmp_distribute(AcccXmpObject *, AcccXmpObject * /* nodes */, const AcccXmpWord * /* formats */);
void accc_xmp_gblock(AcccXmpObject *, AcccXmpWord /* dimension */, const void * /* sizes */,
                     AcccXmpWord /* bytes of each */, AcccXmpWord /* their count, or -1 if unknown */);

/* Each dimension of the array has two words: the template's dimension or ACCC_XMP_COLLAPSED, and the offset. */
enum { ACCC_XMP_COLLAPSED = -1 };
AcccXmpObject *accc_xmp_align(const char * /* name */, AcccXmpObject * /* template */, AcccXmpWord /* rank */,
                              const AcccXmpWord * /* axes */, AcccXmpWord /* type */, AcccXmpWord /* element size */);

enum { ACCC_XMP_FULL_SHADOW = -1 };
void accc_xmp_shadow(AcccXmpObject *, const AcccXmpWord * /* the widths below and above of each dimension */);

/* A node holds its part and halo as one dense array. Along a dimension, global index g has the local index g, or if the
 * dimension is cyclic and has no full shadow, with k = g + SHIFT:  k / PERIOD * WIDTH + k % WIDTH.
 * The node's local indices start at LOWER, and there are EXTENT of them. */
enum { ACCC_XMP_LOWER, ACCC_XMP_EXTENT, ACCC_XMP_SHIFT, ACCC_XMP_PERIOD, ACCC_XMP_WIDTH, ACCC_XMP_LAYOUT_WORDS };

/* Takes the global lower and upper bound of each dimension, and gives its layout words. It may be called again. */
void accc_xmp_shape(AcccXmpObject *, const AcccXmpWord * /* bounds */, AcccXmpWord * /* layout */);
/* Zeroed storage for that layout, which goes with the object. */
void *accc_xmp_allocate(AcccXmpObject *);
/* The same for xmp_malloc, which the program frees. */
void *accc_xmp_malloc(AcccXmpObject *);
/* Storage that Fortran has allocated or a caller has passed; null when it is gone. */
void accc_xmp_bind(AcccXmpObject *, void *);
/* Stops the program if a parameter of C is given the storage of an array that has another layout. */
void accc_xmp_check_argument(AcccXmpObject *, const void *);

/* Describes replicated data for gmove. A scalar has rank 0. */
AcccXmpObject *accc_xmp_replicated(const char * /* name */, void *, AcccXmpWord /* rank */,
                                   const AcccXmpWord * /* bounds */, AcccXmpWord /* type */, AcccXmpWord /* size */);
/* Ignores null. */
void accc_xmp_release(AcccXmpObject *);

/* Work. An `on` is nodes or a template with a section of it. Null is the executing set. */

/* Whether this node is in the section. If so, that is the executing set until accc_xmp_leave. Nothing is sent. A loop
 * enters once for all of its iterations, with ACCC_XMP_LOOP_INDEX. */
AcccXmpWord accc_xmp_enter(AcccXmpObject * /* on */, const AcccXmpWord * /* section */);
void accc_xmp_leave(void);
/* After a loop has entered, xmp_node_num and its like count in the set around it until this call, so that its bounds
 * can be computed. */
void accc_xmp_iterate(void);

/* Narrows `range`, a loop's first index, last index and step, to this node's iterations along one dimension of `on`,
 * whose subscript is the index plus `offset`. Nodes count from 1. No iterations are 1 to 0, or 0 to 1 downwards. Only
 * cyclic(1) changes the step. With cyclic(n) it starts at one of them but only encloses the rest, and the next two
 * calls tell them apart. */
void accc_xmp_narrow(AcccXmpObject * /* on */, AcccXmpWord /* dimension */, AcccXmpWord /* offset */,
                     AcccXmpWord * /* range */);
AcccXmpWord accc_xmp_owns(AcccXmpObject * /* on */, AcccXmpWord /* dimension */, AcccXmpWord /* index */);
/* Gives FIRST, LAST, PERIOD and WIDTH, and then the dimension's lower and upper bound. This node owns index g if
 * FIRST <= g <= LAST and (g - FIRST) % PERIOD < WIDTH. If it owns none, FIRST is 1 and LAST is 0. */
void accc_xmp_part(AcccXmpObject * /* on */, AcccXmpWord /* dimension */, AcccXmpWord * /* part */);

/* Stops the program unless two sections of an array statement have the same length. */
void accc_xmp_conform(AcccXmpWord, AcccXmpWord);
/* Room for the values of an array statement, which the caller gives to free. Never null. */
void *accc_xmp_buffer(AcccXmpWord /* bytes */);

/* Communication. With ACCC_XMP_ASYNC it belongs to `id`, and is complete after accc_xmp_wait. */

enum {
    ACCC_XMP_ASYNC = 1,
    ACCC_XMP_ON_DEVICE = 2,        /* The acc clause. For gmove, of the destination. */
    ACCC_XMP_SOURCE_ON_DEVICE = 4, /* Of gmove. */
    ACCC_XMP_ORTHOGONAL = 8,
    ACCC_XMP_IN = 16,
    ACCC_XMP_OUT = 32
};

void accc_xmp_wait(AcccXmpWord /* id */);
void accc_xmp_barrier(AcccXmpObject * /* on */, const AcccXmpWord * /* section */, AcccXmpWord /* flags */);

/* Each dimension has three words: the widths below and above, and whether it is periodic. A width of
 * ACCC_XMP_FULL_SHADOW is all of the halo, and so is a null list. */
void accc_xmp_reflect(AcccXmpObject *, const AcccXmpWord * /* widths */, AcccXmpWord /* flags */, AcccXmpWord /* id */);
void accc_xmp_reduce_shadow(AcccXmpObject *, const AcccXmpWord * /* widths */, AcccXmpWord /* flags */,
                            AcccXmpWord /* id */);
/* Keeps the widths and flags for accc_xmp_reflect_do. */
void accc_xmp_reflect_init(AcccXmpObject *, const AcccXmpWord * /* widths */, AcccXmpWord /* flags */);
void accc_xmp_reflect_do(AcccXmpObject *, AcccXmpWord /* flags */, AcccXmpWord /* id */);

enum {
    ACCC_XMP_SUM,
    ACCC_XMP_PRODUCT,
    ACCC_XMP_MAX,
    ACCC_XMP_MIN,
    ACCC_XMP_BIT_AND,
    ACCC_XMP_BIT_OR,
    ACCC_XMP_BIT_XOR,
    ACCC_XMP_AND,
    ACCC_XMP_OR,
    ACCC_XMP_EQUIVALENT,
    ACCC_XMP_NOT_EQUIVALENT,
    ACCC_XMP_FIRST_MAX, /* These four are for loops alone. */
    ACCC_XMP_FIRST_MIN,
    ACCC_XMP_LAST_MAX,
    ACCC_XMP_LAST_MIN
};

void accc_xmp_reduce(void *, AcccXmpWord /* count */, AcccXmpWord /* type */, AcccXmpWord /* size */,
                     AcccXmpWord /* operator */, AcccXmpObject * /* on */, const AcccXmpWord * /* section */,
                     AcccXmpWord /* flags */, AcccXmpWord /* id */);

/* A loop's reduction. Every executing node calls these, outside the loop's accc_xmp_enter. Before the loop, `begin`
 * puts the variable's value aside, and `place` names each of its places. Those that take a loop's index break ties:
 * they come with that loop's step, the outermost first, and the others with 0. After the loop, `end` takes the section
 * that it entered with, and combines along the loop indices and single subscripts. The last to begin ends first, and a
 * variable on the host may be passed as a different copy each time. */
void accc_xmp_reduction_begin(void *, AcccXmpWord /* count */, AcccXmpWord /* type */, AcccXmpWord /* size */,
                              AcccXmpWord /* operator */, AcccXmpWord /* flags */);
void accc_xmp_reduction_place(void *, AcccXmpWord /* type */, AcccXmpWord /* size */,
                              AcccXmpWord /* its loop's step */);
void accc_xmp_reduction_end(void *, AcccXmpObject * /* on */, const AcccXmpWord * /* section */);

void accc_xmp_bcast(void *, AcccXmpWord /* bytes */, AcccXmpObject * /* from */, const AcccXmpWord * /* section */,
                    AcccXmpObject * /* on */, const AcccXmpWord * /* section */, AcccXmpWord /* flags */,
                    AcccXmpWord /* id */);

/* Converts numbers as an assignment does. Both objects may be released before an asynchronous one is complete. */
void accc_xmp_gmove(AcccXmpObject * /* to */, const AcccXmpWord * /* section */, AcccXmpObject * /* from */,
                    const AcccXmpWord * /* section */, AcccXmpWord /* flags */, AcccXmpWord /* id */);

/* xmp_gather and xmp_scatter, with one array of subscripts for each dimension. */
void accc_xmp_gather(AcccXmpObject * /* to */, AcccXmpObject * /* from */, AcccXmpObject *const * /* subscripts */);
void accc_xmp_scatter(AcccXmpObject * /* to */, AcccXmpObject * /* from */, AcccXmpObject *const * /* subscripts */);
