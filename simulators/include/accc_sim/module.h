/* What a simulator and the device code that it loads know of each other. A module is a shared object that exports one
 * AcccSimModule. Users keep modules inside their objects, so any change here needs a new version. */
#ifndef ACCC_SIM_MODULE_H
#define ACCC_SIM_MODULE_H

enum { ACCC_SIM_MODULE_VERSION = 1 };

/* The pointer-sized integer, since device code must not see the names of <stdint.h> unless it asks for them. */
typedef __UINTPTR_TYPE__ AcccSimAddress;

typedef struct AcccSimRange {
    AcccSimAddress start, size;
} AcccSimRange;

/* A call of a barrier. Its address tells it from other calls on the same line. */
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

enum { ACCC_PEZY_THREADS_PER_PE = 8 };
enum { ACCC_PEZY_PE = 1, ACCC_PEZY_VILLAGE, ACCC_PEZY_CITY, ACCC_PEZY_PREFECTURE, ACCC_PEZY_CHIP };

typedef struct AcccPezyPort {
    int first_pe, pe_count;
    void (*barrier)(const AcccSimSite *site, int level, int flushes);
    void (*change_thread)(void);
} AcccPezyPort;

/* The simulator fills this in before each launch. */
typedef struct AcccSimPort {
    AcccSimRange memory, stacks, image; /* All that a kernel may read or write. */
    /* The address is outside those ranges or, if `alignment` is above 1, not a multiple of it. */
    void (*bad_access)(AcccSimAddress address, int is_write, int alignment);
    void (*after_atomic)(int changed_memory);
    const int *thread; /* The running one, counted within its block or chip. */
    const AcccSimtPort *simt;
    const AcccPezyPort *pezy;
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

typedef struct AcccSimModule {
    int version;
    const char *machine; /* "simt" or "pezy" */
    AcccSimPort *port;
    int kernel_count;
    const AcccSimKernel *kernels;
    char *shared_start, *shared_end; /* Its __shared__ variables. */
} AcccSimModule;

#endif
