/* What a file's directives mean, worked out on the tree: its regions, how each variable reaches them, its routines.
 * None of it depends on a target or on another file, so the host code and the kernels agree even when the kernels are
 * made at link time, from an excerpt. */
#ifndef ACCC_TRANSLATOR_ACC_ACC_UNIT_H
#define ACCC_TRANSLATOR_ACC_ACC_UNIT_H

#include "xcodeml/array_layout.h"
#include "xcodeml/tree.h"

typedef enum CaptureKind {
    /* No argument: each gang has a copy that starts undefined. For a variable in the construct's private clause (or the
     * loop's, if it is combined), and for a scalar whose value flows neither into the region nor out of it. */
    CAPTURE_PRIVATE,
    CAPTURE_VALUE,          /* An arithmetic scalar that is firstprivate. */
    CAPTURE_POINTER,        /* A pointer: firstprivate, with its value translated to the device's. */
    CAPTURE_DEVICE_POINTER, /* A pointer in a deviceptr clause: firstprivate. */
    CAPTURE_OBJECT,         /* Shared: the region works on the device's copy. */
    CAPTURE_READ_ONLY,      /* A shared arithmetic scalar that the region neither changes nor takes the address of. */
    /* An array, record or section in a firstprivate clause. The argument is the device address that corresponds to the
     * object, or to the pointer's value, in a temporary copy from which each gang fills its own. */
    CAPTURE_FIRSTPRIVATE_DATA,
    CAPTURE_EXTENT, /* The length of a variable-length array type of another capture, as an AcccInt by value. */
} CaptureKind;

/* Something from outside a region that its statement or the directives in it mention. For an extent, `symbol` is the
 * variable whose type has it. Variables that only the clauses which the host evaluates mention are not captured. */
typedef struct Capture {
    CaptureKind kind;
    Symbol *symbol;
    const Node *extent;    /* The type's length_expression. */
    int extent_depth;      /* How many subscripts lead from the variable to that array. */
    const Node *reference; /* The operand of the visible clause that names the variable, or NULL. */
    const Node *owner;     /* The directive that has that clause. */
    bool is_written;       /* The region may assign to the variable itself, or takes its address. */
    int argument;          /* Its index among the region's arguments, or -1. */
} Capture;

typedef enum RegionKind { REGION_PARALLEL, REGION_SERIAL, REGION_KERNELS } RegionKind;

/* A compute construct. */
typedef struct Region {
    RegionKind kind;
    int index;
    const Node *node;     /* The directive. */
    const Node *function; /* The function that it stands in. */
    LIST(Capture *) captures;
    int argument_count;
    const struct Uses *uses;
} Region;

/* A function that a routine directive names. */
typedef struct Routine {
    Symbol *symbol;
    const Node *directive;
    bool is_nohost;
} Routine;

typedef struct AccUnit {
    Unit *unit;
    LIST(Region *) regions;
    LIST(const struct Join *) joins; /* None unless find_joins has been called. */
    LIST(Routine *) routines;
    Map routine_of_symbol;
    /* The functions defined here that device code can reach: routines, the targets of their bind clauses, and whatever
     * they and the regions call. */
    SymbolList device_functions;
    SymbolList globals; /* The file-scope variables that those use. The host code registers them. */
    /* The names of the routines that those and the regions need from other files. Functions of the C library are not
     * among them, even under a routine directive. */
    StringList imports;
    StringList exports;       /* The names of the routines defined here that other files can call. */
    bool regions_need_import; /* A region reaches an import, so the kernels can only be made at link time. */
    bool is_checked;          /* Under -fsanitize=acc: no mistake is made up for, and the host code names its arrays. */
    const struct Outline *outline;
    LIST(ArrayLayoutList) layouts; /* By construct. */
    const struct Lifetimes *lifetimes;
    Map function_of_name; /* The functions that are defined here. */
    Map device_function_set, global_set;
} AccUnit;

/* Checks the standard's restrictions, reporting all that it finds. Returns NULL if the unit has any error. */
AccUnit *acc_analyse(Unit *unit);

/* A unit with no text and only what link time needs. Analysing it gives the same regions, captures and routines. */
Unit *acc_excerpt(const AccUnit *acc);

/* Whether the region may change a copy of a number that no clause names, while the host keeps the original. */
bool acc_changes_unnamed_copy(const Region *region, const Capture *capture);

const Routine *acc_find_routine(const AccUnit *acc, const Symbol *function);
bool acc_is_fortran(const AccUnit *acc);
bool acc_is_device_function(const AccUnit *acc, const Symbol *function);
bool acc_is_nohost(const AccUnit *acc, const Symbol *function);

/* The key of a file-scope variable's AcccGlobal. That of a static variable includes the unit's id. */
const char *acc_global_key(const Unit *unit, const Symbol *variable);

/* The symbol of the file's AcccModule. If the kernels wait for link time, its name tells the user what to do. */
#define ACC_UNFINISHED_MODULE_PREFIX "accc_link_with_accc_or_run_accc_device_link_"
const char *acc_module_symbol(const AccUnit *acc);

#endif
