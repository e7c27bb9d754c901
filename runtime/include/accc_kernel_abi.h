/* What a file's kernel unit gives the runtime and calls in it. Objects that users keep depend on every line here: add
 * to it, never change it.
 *
 * Host code knows nothing of kernels. It hands a region's variables to accc_compute, which maps the data and calls the
 * region's launcher for the current device. The launcher is host code in the kernel unit: it picks launch shapes, takes
 * scratch memory and launches the kernels. */
#ifndef ACCC_KERNEL_ABI_H
#define ACCC_KERNEL_ABI_H

#include "accc_abi.h"

/* A device address. A section's base may lie outside its allocation, so `anchor` is some address inside it, or null. */
typedef struct AcccPointer {
    void *address, *anchor;
} AcccPointer;

/* An AcccArgument, resolved. `device` is null for ACCC_BY_VALUE, and for ACCC_BY_VALUE_UNLESS_PRESENT unless the device
 * has a copy of its own. */
typedef struct AcccValue {
    void *host;
    AcccPointer device;
} AcccValue;

/* One execution of a region. The runtime's own state follows these members. */
typedef struct AcccRun {
    const AcccValue *values; /* One per argument, then one per AcccRegion.globals. */
    AcccSizes sizes;
    AcccInt compute_units; /* Threads on the host (1 for a local run), multiprocessors on a GPU, PEs on PEZY-SC. */
} AcccRun;

/* Data that a region's routines use and that its host code cannot know of. With a key it is a registered AcccGlobal,
 * which acts as under an implicit copy clause (and a pointer as under an implicit attach). Without one it is `size`
 * constant bytes, which stay on the device once they are there. */
typedef struct AcccRegionGlobal {
    const char *key;
    const void *bytes;
    AcccInt size;
} AcccRegionGlobal;

typedef struct AcccRegion {
    void (*launcher)(AcccRun *run);
    int global_count;
    const AcccRegionGlobal *globals;
} AcccRegion;

enum { ACCC_POINTER_PARAMETER = 0 };

/* How each device starts a kernel called NAME:
 *   host    `host_entry`, on disjoint ranges of gangs that together cover the launch.
 *   cuda    NAME, with a grid of (gangs) and blocks of (vector_length, workers).
 *   opencl  NAME, with `gangs` one-dimensional work-groups of workers * vector_length items. Each pointer parameter is
 *           two arguments: `__global char *` (an allocation, or null) and `long` (the address less that).
 *   pezy    pzc_NAME, on as many PEs as there are gangs, rounded up to 16 and at most all. It loops over the gangs. */
typedef struct AcccKernel {
    const char *name, *file;
    int line;
    int parameter_count;
    const int *parameter_sizes; /* The size of a value, or ACCC_POINTER_PARAMETER. */
    void (*host_entry)(void *const *parameters, AcccInt first_gang, AcccInt end_gang);
    int is_helper; /* It finishes the kernel before it, so the profile adds its time to that one and counts no launch.
                    */
} AcccKernel;

/* `format` is "cubin" (for `architecture`, such as 90), "ptx", "cuda-source" (with NVRTC's `options`), "simt",
 * "opencl-source" (with the build `options`) or "pz". Text ends in a NUL that `size` does not count.
 * "follows-pointers" has a byte per kernel, which is 0 if it reaches memory only through its parameters. */
typedef struct AcccBlob {
    const char *format;
    int architecture;
    const char *options; /* Separated by spaces. */
    const void *bytes;
    AcccInt size;
} AcccBlob;

/* An image may also have a blob "results", with one of these per region. Each has a bit per argument. */
typedef struct AcccResults {
    /* Scalars that kernels touch only a few times. A copy that the construct makes of one may lie in host memory. */
    unsigned long long arguments;
    unsigned long long stored_once; /* Those of them that get at most one store. */
} AcccResults;

/* A printf or a failed assert in device code. `arguments` has a letter for each value in the record: 'i' for a 64-bit
 * integer or pointer, 'f' for a double, 's' for a string. */
typedef struct AcccMessage {
    const char *format, *arguments;
    int is_fatal;
} AcccMessage;

/* The head of the buffer of accc_messages; 8-byte words follow it. A kernel reserves a record by adding its length to
 * `used` atomically, and writes it only if it ends within `capacity` (both count words, from the end of the head).
 * A record is the index of its AcccMessage plus one, then a word per number; a string is a word with its length, then
 * its bytes, padded to whole words. A record that starts within the capacity but does not fit writes the one word 0.
 * `failed` is the index plus one of a fatal message, which has no arguments and no record. */
typedef struct AcccMessageBuffer {
    unsigned long long used, capacity, failed;
} AcccMessageBuffer;

/* A file's code for one target under one schedule. */
typedef struct AcccImage {
    const char *target;   /* "host", "cuda", "opencl", "pezy", "mncore", "checked" */
    const char *schedule; /* "cpu" or "gpu" where the kind of device picks among a target's images, else "". */
    /* Images stand in the order of -target. Every module has a host image, which local runs need; if -target did not
     * ask for it, it comes last and is used only when the program or ACC_DEVICE_TYPE asks for the host. */
    int is_requested;
    const AcccRegion *regions;
    int kernel_count;
    const AcccKernel *kernels;
    int blob_count;
    const AcccBlob *blobs;
    int message_count;
    const AcccMessage *messages;
} AcccImage;

typedef struct AcccModule {
    int abi_version;
    int region_count;
    int image_count;
    const AcccImage *images;
} AcccModule;

/* A constructor passes the list of -target, separated by commas, for a program that has no kernels to tell it. The
 * first call counts. A variable would do, but binding to one would keep the library that defines it from being
 * unloaded. */
void accc_name_targets(const char *names);

/* Queues a kernel of the running image. `parameters` point to the values, and to an AcccPointer for each pointer. */
void accc_launch(AcccRun *run, int kernel, AcccInt gangs, int workers, int vector_length, void *const *parameters);

/* How many gangs of this many threads the device holds at once for this kernel, or `otherwise` if it cannot tell. */
AcccInt accc_resident_gangs(AcccRun *run, int kernel, int threads, AcccInt otherwise);

/* The bytes in the widest vector registers that the host's kernels may use: on x86-64, 32 with AVX2, FMA and BMI2, and
 * 64 with AVX-512 F, DQ, VL and BW too. Otherwise 16. */
int accc_vector_size(void);

/* Device memory, aligned to 64 bytes and not cleared, that lasts until the region's kernels have finished. */
AcccPointer accc_scratch(AcccRun *run, AcccInt size);

/* A device word that is 0 whenever no kernel holds it, for atomic updates that are too wide for the hardware. */
AcccPointer accc_atomic_lock(AcccRun *run);

/* A 32-bit device word that is 0 whenever none of this queue's kernels runs. A kernel counts its finished gangs there,
 * so that the last can add up their results, and that gang sets it back to 0. */
AcccPointer accc_arrival_count(AcccRun *run);

/* An AcccMessageBuffer on the device. The runtime prints its records once the region has finished. */
AcccPointer accc_messages(AcccRun *run);

/* The address of the first or last byte of the data that a device pointer was mapped with, or the lowest or highest
 * AcccInt if that is not known. `argument` is the region's argument that the pointer is, or else one of these. */
enum { ACCC_COPY_OF_ARGUMENT = -1, ACCC_STORED_POINTER = -2 };
AcccInt accc_data_bound(AcccRun *run, int argument, AcccInt pointer, int is_last);

/* The device bytes from `first` to `last`. If they are a table of pointers, it means some bytes from each of those. */
typedef struct AcccReach {
    AcccInt first, last, is_written;
    AcccInt is_table, first_in_row, last_in_row;
} AcccReach;

/* Whether no array or row that is written overlaps another. Waits as accc_fetch does. */
int accc_rows_are_apart(AcccRun *run, int count, const AcccReach *reaches);

/* An image may have a blob "untransferred": for each region, an unsigned long long with a bit per argument. The runtime
 * need not copy in such a scalar if the construct itself makes its device copy. Where it has not, this returns 1, and
 * the launcher passes on the host's value. */
int accc_is_untransferred(AcccRun *run, int argument);

/* An image may have a blob "joins", with a byte per region that is 1 for a join that it can launch (accc_may_join).
 * Only such an image has regions for the joins. */

/* The host's image may have a blob "variables", which accc_variables_abi.h describes. */

/* An image may have a blob "sequential-loops", with an int per kernel. For a kernel that one thread runs, it is the
 * line of its first loop; otherwise 0. */

/* Waits for the kernels queued so far, and reads device memory. */
void accc_fetch(AcccRun *run, void *host, AcccPointer device, AcccInt size);

#endif
