/* What translated host code calls. Objects that users keep depend on every line here: add to it, never change it.
 *
 * The translator pastes this file into preprocessed text, so it is C89, includes nothing and needs no macro. */

enum { ACCC_ABI_VERSION = 1 };

__extension__ typedef long long AcccInt;

/* What a data clause does. */
enum {
    ACCC_COPY,
    ACCC_COPYIN,
    ACCC_COPYOUT,
    ACCC_CREATE,
    ACCC_PRESENT,
    ACCC_NO_CREATE,
    ACCC_DELETE,
    ACCC_ATTACH, /* Uses only `pointer`, as does detach. */
    ACCC_DETACH,
    ACCC_UPDATE_DEVICE,
    ACCC_UPDATE_SELF,
    ACCC_LINK,         /* Of a declare directive: nothing is mapped until a data clause names it. */
    ACCC_FIRSTPRIVATE, /* A device copy for this region alone, which is not entered in the present table. */
    ACCC_DESCRIPTOR,   /* Fortran's, around a pointer that this directive attaches: it is copied in if it is present. */
    ACCC_RESERVE       /* Space for a whole struct, in which the members that are mapped take their places. */
};

enum {
    ACCC_ZERO = 1,
    /* No clause asked for it. Data that is partly present is used as it is, and data at a device address is left alone.
     * An attach does nothing if its pointer or target is absent or the program has attached it, and is not counted. */
    ACCC_IMPLICIT = 2,
    ACCC_NEVER_WRITTEN = 4, /* It is const, or the region cannot change it: it is not copied back. */
    ACCC_IF_PRESENT = 8,    /* On the one item of an exit data directive: it is a local whose procedure ends. */
    ACCC_FINALIZE = 16,
    /* It is in the compute construct's reduction clause, so kernels touch it only to combine the result with it. A
     * device copy that the construct makes may then lie in host memory, which saves two transfers. */
    ACCC_REDUCED = 32,
    /* With ACCC_IMPLICIT: the rest of data that is partly present is mapped too, in reserved space, or is an error. */
    ACCC_WHOLE = 64,
    ACCC_DERIVED_TYPE = 128,   /* Or a struct. Fortran's acc_attach looks for pointers in it. */
    ACCC_MUST_BE_ABSENT = 256, /* Only for accc_compute_joined. */
    ACCC_REST_UNUSED = 512     /* With ACCC_WHOLE: clauses name all that is used, so that rest is not copied. */
};

/* One dimension of a section. */
typedef struct AcccBound {
    AcccInt lower, length;
    AcccInt stride;  /* Bytes from one index to the next. */
    int is_indirect; /* Each element of the dimension before this one is a pointer to a row of this one. */
} AcccBound;

/* One operand of a data clause. The items of a directive act as a group, in any order: where several overlap, the
 * memory is mapped once, each is copied as it asks if this directive made or ends the mapping, and pointers are
 * attached after everything is mapped. */
typedef struct AcccItem {
    const char *name; /* As the user wrote it. */
    int action, flags;
    void *base;           /* The object, or element 0 of a section. */
    void *pointer;        /* The address of the pointer that holds `base`, to attach if it is present; or null. */
    AcccInt element_size; /* With rank 0, the size of the object. Size 0 stands for the one address `base`. */
    int rank;
    const AcccBound *bounds; /* Outermost first. */
} AcccItem;

/* Values of `async`, as in openacc.h, and of `wait_count` and `wait_device`. */
enum { ACCC_ASYNC_NOVAL = -1, ACCC_ASYNC_SYNC = -2, ACCC_WAIT_ALL = -1, ACCC_CURRENT_DEVICE = -1 };

/* One execution of a directive. It and its items stay in place until the construct ends. */
typedef struct AcccDirective {
    const char *file;
    int line;
    int async;
    int wait_count;
    const int *waits;
    int wait_device;
    int item_count;
    const AcccItem *items;
    /* Null at first. What accc_data_begin leaves for accc_data_end. A compute construct may put its footprint here
     * (accc_footprint_abi.h). */
    void *state;
} AcccDirective;

/* How a variable reaches a region. On a device that shares the host's memory, every address stays as it is. */
enum {
    ACCC_BY_VALUE,   /* `host` is the address of a copy of the value. */
    ACCC_BY_POINTER, /* `host` is a pointer's value: null, a device address, or into (or one past) present data. */
    ACCC_BY_OBJECT,  /* `host` is the address of data that is present, or that `item` names under no_create. */
    /* `host` is the address of a scalar that the region only reads, and that may or may not be present. */
    ACCC_BY_VALUE_UNLESS_PRESENT,
    ACCC_BY_DEVICE_POINTER /* `host` is the value of a pointer in a deviceptr clause. */
};

typedef struct AcccArgument {
    const char *name;
    int passing;
    void *host;
    /* The visible clause that names the variable, or null. It tells which mapping is meant when the section does not
     * start at `host`, unless a pointer has changed since. */
    const AcccItem *item;
} AcccArgument;

/* A compute construct's num_gangs, num_workers and vector_length. Each is 0 where the user gave none. */
typedef struct AcccSizes {
    AcccInt gangs[3], workers, vector_length;
} AcccSizes;

/* A file-scope variable that a routine uses. Device code asks for it by `key`. */
typedef struct AcccGlobal {
    const char *key, *name;
    void *address;
    AcccInt size;   /* 0 if its type is incomplete here. */
    int flags;      /* ACCC_NEVER_WRITTEN */
    int is_pointer; /* Or a Fortran descriptor, which starts with one. */
} AcccGlobal;

/* One translated file. A constructor registers it and a destructor takes it back. */
typedef struct AcccUnit {
    int abi_version;
    const char *file;
    const struct AcccModule *module; /* Its kernels (accc_kernel_abi.h); null if it has no compute construct. */
    int global_count;
    const AcccGlobal *globals;
    void *state; /* Null at first; the runtime's own. */
} AcccUnit;

void accc_register_unit(AcccUnit *);
void accc_unregister_unit(AcccUnit *);

/* A declare directive at file scope or on a static variable. The runtime keeps a copy, and maps the items on every
 * device that is or will be in use, until the unit is unregistered. Several files may declare the same variable. */
void accc_declare(AcccUnit *, const AcccDirective *);

/* Where a false `if` clause skips the begin, the end finds `state` null and does nothing. */
void accc_data_begin(AcccDirective *);
void accc_data_end(AcccDirective *);
void accc_enter_data(const AcccDirective *);
void accc_exit_data(const AcccDirective *);
void accc_update(const AcccDirective *);
void accc_wait(const AcccDirective *);

/* The clauses that spread an array over MN-Core. */
enum { ACCC_WISH_L2, ACCC_WISH_L1, ACCC_WISH_MAB, ACCC_WISH_PE, ACCC_WISH_SHADOW };

/* Follows a data or enter data directive, and does nothing on other devices or if the item is absent. The words are the
 * array's rank, and then each clause: its constant, and numbers for each dimension, outermost in memory first. For a
 * level that is the divisor, 0 for MAX, or -1 if the clause has no numbers; for a shadow, the widths below and above.
 * `generation` is 1 or 2, or 0 for both. A later call replaces only the clauses that it has. Without `extents`, one per
 * dimension, a layout that cannot fit is found only by a launch. */
void accc_wish(const AcccDirective *, const AcccItem *, const AcccInt * /* extents */, int /* generation */,
               int /* word_count */, const AcccInt * /* words */);

/* Where a compute construct runs: as usual, under a false `if`, and under a true `self`. */
enum { ACCC_ON_DEVICE, ACCC_ON_CALLING_THREAD, ACCC_ON_HOST_THREADS };

/* Runs a compute construct with its data clauses. Anywhere but on the device it runs in host memory, and only its
 * ACCC_FIRSTPRIVATE items count. */
void accc_compute(AcccUnit *, int /* region */, int /* where */, const AcccDirective *, const AcccSizes *,
                  int /* argument_count */, const AcccArgument *);

/* A join is a region that stands for several compute constructs and the host code between them. Its number comes after
 * theirs. This tells whether the current device has a launch for it. */
int accc_may_join(AcccUnit *, int /* region */, const char * /* file */, int /* line */);

/* Runs that launch and returns 1, or does nothing and returns 0, and then the constructs must run one by one. The items
 * are those of all the constructs, and must be present. Beside them, an ACCC_LINK item is memory that the host code
 * reads, and an ACCC_COPY item with ACCC_MUST_BE_ABSENT is a number of up to 8 bytes that the join may change, which no
 * other item may overlap.
 */
int accc_compute_joined(AcccUnit *, int /* region */, const AcccDirective *, int /* argument_count */,
                        const AcccArgument *);

/* What the calling thread does next. From a begin or a resume until an observe or the last end, it runs nothing that
 * could tell whether the device has finished, so a synchronous directive that brings nothing back need not wait. */
enum {
    ACCC_DEFER_BEGIN,   /* A function starts that takes these steps. */
    ACCC_DEFER_RESUME,  /* Such a function goes on after an observe. */
    ACCC_DEFER_POLL,    /* A loop repeats, perhaps without a launch: launches that have been held for long start. */
    ACCC_DEFER_SUBMIT,  /* The host may compute for long: all launches that are held start. */
    ACCC_DEFER_OBSERVE, /* Code follows that may tell: the thread waits. */
    ACCC_DEFER_END,     /* The function returns. */
    ACCC_DEFER_WITHOUT_GRAPHS = 8 /* Added to a begin or a resume: no launch is held. */
};

void accc_defer(int /* step */);
/* The end, as the cleanup of a variable. */
void accc_defer_end(const int *);

/* For host_data: the device address that corresponds to the item's `base`. */
void *accc_use_device(const AcccDirective *, const AcccItem *);

/* Whether a name in a device_type clause stands for the current device. */
int accc_device_type_is(const char *);

/* The init, shutdown and set directives, called once per device type that they name, or with null for none. */
void accc_init(const AcccDirective *, const char * /* device_type */, int /* has_number */, int /* number */);
void accc_shutdown(const AcccDirective *, const char * /* device_type */, int /* has_number */, int /* number */);
void accc_set_device(const AcccDirective *, const char * /* device_type */, int /* has_number */, int /* number */);
void accc_set_default_async(const AcccDirective *, int);
