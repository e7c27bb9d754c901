/* What code that was built with -fsanitize=acc calls. Objects that users keep depend on every line here: add to it,
 * never change it. */
#ifndef ACCC_CHECK_ABI_H
#define ACCC_CHECK_ABI_H

enum { ACCC_CHECK_VERSION = 1 };

/* From now on the checked device takes the place of every other. */
void accc_check_start(int version);

/* Kernels */

enum {
    /* Of an access. */
    ACCC_SITE_READS = 1,
    ACCC_SITE_WRITES = 2,
    ACCC_SITE_ATOMIC = 4,
    ACCC_SITE_POINTER = 8,
    /* It is to a gang's own variable, in which no value may pass from one iteration of a gang loop to the next. */
    ACCC_SITE_MUST_NOT_CARRY = 16,
    /* Of a loop: its iterations need not share the gang's own variables at the same time. */
    ACCC_SITE_ONLY_GANGS = 32,
    /* Of a variable. */
    ACCC_SITE_STARTS_UNSET = 64,
    ACCC_SITE_HOST_HAS_ORIGINAL = 128, /* It is a copy that no clause asked for. */
    ACCC_SITE_FORTRAN = 256,
    /* Of an access again. The first is a gang loop's reduction into a gang's own variable, or its store to the
     * iteration's element of one, which so gets only a share of the result; or to a number that no clause names, the
     * store of its last iteration's value. The second belongs to an update that combines what all gangs have. */
    ACCC_SITE_MAKES_SHARE = 512,
    ACCC_SITE_COMBINES = 1024
};

enum { ACCC_NO_ARGUMENT = -1, ACCC_NO_NEST = 0, ACCC_ANY_NEST = -1 };

/* An access, a parallel loop or a private variable in device code. A kernel unit has a table of them, accc_sites. */
typedef struct AcccSite {
    int flags;
    unsigned long size;
    int argument; /* The region's argument whose data the access must stay in. */
    int nest;     /* A number for the outermost parallel loop around it. */
    int line;
    const char *file;
    const char *text;      /* As the user wrote it. */
    const char *variable;  /* What it is a part of, or "". */
    const char *reduction; /* The operator, if the code only accumulates there; else "". */

    /* The runtime's. A load that starts within the window needs no check. */
    unsigned long window_start, window_size;
    const void *last_address; /* Of a load of a pointer. */
    void *state;
} AcccSite;

/* A kernel starts by naming the arguments that it stores through. ACCC_NO_ARGUMENT stands for all of device memory. */
void accc_check_writable(int argument);
/* It calls functions of the host program, which may hand it host memory. */
void accc_check_calls_host(void);

void accc_check_loop(AcccSite *loop);
void accc_check_iteration(void);
void accc_check_loop_end(void);

/* The variable's life begins, or begins again. */
void accc_check_private(AcccSite *source, void *address, long size);
/* Comes last in a kernel, while its variables are still there. */
void accc_check_gang_end(void);

/* Returns the address to use, which is harmless if the given one is wrong. `value` is what will be stored, or null. */
void *accc_check_access(AcccSite *site, void *address, const void *value);
/* For the result of a reduction. */
void accc_check_range(AcccSite *site, void *address, long size);
/* Every gang has made this same update, in a region that leaves their number open. `loop` is the outermost one around
 * it, which has no directive; or null. */
void accc_check_repeated_update(AcccSite *update, AcccSite *region, AcccSite *loop);

__attribute__((always_inline)) static inline void *accc_check_load(AcccSite *site, void *address) {
    if (__builtin_expect((unsigned long)address - site->window_start < site->window_size, 1))
        return address;
    return accc_check_access(site, address, 0);
}

__attribute__((always_inline)) static inline void *accc_check_pointer_load(AcccSite *site, void *address) {
    address = accc_check_load(site, address);
    site->last_address = address;
    return address;
}

#define ACCC_SITE(number) ((void *)&accc_sites[number])

/* Host code */

/* Before a directive, for each of its variables: its first element, and the bytes from one index to the next. */
void accc_check_shape(const char *name, const void *first, int rank, const long *strides);
void accc_check_fortran_shape(const char *name, const void *first, int rank, const long *strides, const long *lower);

/* The host is about to run a loop whose directive is in no compute construct, in a function that is no routine. */
void accc_check_stray_loop(const char *file, int line, const char *function);

/* One dimension of a node's part of a distributed array. With n = lower + k, its element k has the global index
 * origin + n / width * period + n % width. */
typedef struct AcccPartAxis {
    long stride; /* In bytes. */
    long lower, origin, width, period;
} AcccPartAxis;

/* From now on an array of this name at this address has these axes, of which the first has neighbouring elements.
 * `owner` is any address that identifies the array; its part ends with the next call, or with a null `address`. */
void accc_check_part(const void *owner, const char *name, const void *address, int rank, const AcccPartAxis *axes);

enum { ACCC_PAGE_BITS = 12, ACCC_PAGE_SLOTS = 1 << 18 };

/* Tells which host accesses can be of interest. A page counts in the slot of its number, modulo their count. */
typedef struct AcccWatched {
    unsigned has_stack_data;
    unsigned pages[ACCC_PAGE_SLOTS];
} AcccWatched;

extern AcccWatched accc_watched;

/* What the host does with its bytes. A copy may take along some that have no value. A number that is passed to a region
 * may be one that the region only uses as a temporary. */
enum { ACCC_HOST_READS, ACCC_HOST_COPIES, ACCC_HOST_PASSES, ACCC_HOST_WRITES, ACCC_HOST_FREES };

/* `caller` is a return address in the code that does it, or null for the current directive. */
void accc_check_host(int action, const void *address, unsigned long size, const void *caller);
/* The calling thread's stack below `frame` is dead. */
void accc_check_return(const void *frame);

#endif
