/* What a simulator and the device code that it loads know of each other. A module is a shared object that exports one
 * AcccSimModule. Users keep modules inside their objects, so any change here needs a new version.
 * Version 1 ends the ports before `work` and `local_memory`, and the module before `variables`. */
#ifndef ACCC_SIM_MODULE_H
#define ACCC_SIM_MODULE_H

enum { ACCC_SIM_MODULE_VERSION = 2 };

/* The pointer-sized integer, since device code must not see the names of <stdint.h> unless it asks for them. */
typedef __UINTPTR_TYPE__ AcccSimAddress;

typedef struct AcccSimRange {
    AcccSimAddress start, size;
} AcccSimRange;

/* A place in device code. Its address tells a call of a barrier from others on the same line. */
typedef struct AcccSimSite {
    const char *name, *file;
    int line;
} AcccSimSite;

typedef struct AcccSimIndex {
    unsigned x, y, z;
} AcccSimIndex;

typedef struct AcccSimtPort {
    AcccSimIndex block_index, block_size, grid_size;
    const AcccSimIndex *thread_indices;
    void (*sync_block)(const AcccSimSite *site);
    void (*sync_warp)(const AcccSimSite *site, unsigned mask);
    unsigned long long (*shuffle_xor)(const AcccSimSite *site, unsigned mask, unsigned long long value, int lane_mask);
} AcccSimtPort;

enum { ACCC_PEZY_THREADS_PER_PE = 8, ACCC_PEZY_LOCAL_MEMORY = 16 * 1024 };
enum { ACCC_PEZY_PE = 1, ACCC_PEZY_VILLAGE, ACCC_PEZY_CITY, ACCC_PEZY_PREFECTURE, ACCC_PEZY_CHIP };

typedef struct AcccPezyPort {
    int first_pe, pe_count;
    void (*barrier)(const AcccSimSite *site, int level, int flushes);
    void (*change_thread)(void);
    char *local_memory; /* That of each PE on the chip, one after another. */
    /* See pezy_events.h. */
    void *(*load)(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site);
    void *(*store)(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site);
    void *(*locate)(AcccSimAddress address, unsigned alignment, int is_write, const AcccSimSite *site);
    void (*special)(unsigned count);
    void (*enter)(unsigned long bytes, const AcccSimSite *site);
    void (*leave)(unsigned long bytes);
    /* The halves of an atomic operation, between which no other thread runs. */
    void (*read_atomic)(AcccSimAddress address, void *value, unsigned long size, const AcccSimSite *site);
    void (*write_atomic)(const void *value);
} AcccPezyPort;

/* What the running PEZY-SC thread has issued since its last event, which takes it away. */
typedef struct AcccPezyWork {
    unsigned long slots;
    unsigned long first_use; /* How many of them came before it needed its loads. The largest number if it has not. */
} AcccPezyWork;

/* The simulator fills this in before each launch. */
typedef struct AcccSimPort {
    AcccSimRange memory, stacks, image; /* All that a kernel may read or write. */
    /* The address is outside those ranges or, if `alignment` is above 1, not a multiple of it. */
    void (*bad_access)(AcccSimAddress address, int is_write, int alignment);
    void (*after_atomic)(int changed_memory);
    const int *thread; /* The running one, counted within its block or chip. */
    const AcccSimtPort *simt;
    const AcccPezyPort *pezy; /* Null between launches. */
    AcccPezyWork work;
} AcccSimPort;

typedef struct AcccSimParameter {
    int size, is_pointer;
} AcccSimParameter;

typedef struct AcccSimKernel {
    const char *name;
    void (*call)(void *const *arguments); /* Each points to the value of a parameter. */
    int parameter_count;
    const AcccSimParameter *parameters;
    int max_threads; /* Per block, from __launch_bounds__; or 0. */
} AcccSimKernel;

/* A variable of a PEZY-SC module. The model places it at `offset`, since the host's compilers differ in where they do.
 */
typedef struct AcccPzVariable {
    const volatile void *start;
    unsigned long size, offset;
} AcccPzVariable;

typedef struct AcccSimModule {
    int version;
    const char *machine; /* "simt" or "pezy" */
    AcccSimPort *port;
    int kernel_count;
    const AcccSimKernel *kernels;
    char *shared_start, *shared_end;                 /* Its __shared__ variables. */
    const AcccPzVariable *variables, *variables_end; /* In any order. */
} AcccSimModule;

#endif
