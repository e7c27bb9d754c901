/* What the passes may know about a target. They ask about these facts, never about the name. */
#ifndef ACCC_TRANSLATOR_IR_TARGET_H
#define ACCC_TRANSLATOR_IR_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct IrModule IrModule;

/* A target under one schedule. */
typedef struct TargetFacts {
    const char *name;                /* For messages and AcccImage.target. */
    const char *schedule;            /* AcccImage.schedule */
    const char *const *device_names; /* What device_type clauses call it. Ends in NULL. */
    int device_type;                 /* Its acc_device_t. */

    bool is_the_host; /* Kernels are host code: they can call any function, and bind clauses do not apply. */
    bool is_checked;  /* Or they are host code that stands for a device's, and reports its accesses to the runtime. */
    bool has_long_double;
    bool lacks_nan;
    bool has_recursion;
    bool has_variable_arrays; /* On the stack. */
    bool has_generic_pointers;

    /* One instruction stream drives all lanes, so there are no gangs, and each loop nest is a kernel with a lane for
     * each iteration. Of the facts below, only max_threads then counts. */
    bool is_lockstep;
    int deepest_nest;

    /* With one thread to a gang, gangs take contiguous blocks of a loop and vector loops are SIMD loops. With more,
     * neighbouring threads take neighbouring iterations. */
    int max_threads;
    bool has_fixed_threads; /* A gang has exactly max_threads. */
    int warp_size;          /* This many threads can shuffle values and have a barrier of their own. 0 for none. */
    int threads_per_unit;   /* How many threads keep one compute unit busy. */
    bool has_cheap_gangs;   /* A gang per few iterations costs no more than a loop over them. */
    bool knows_occupancy;   /* The runtime can tell how many gangs of a kernel the device holds at once. */
    bool has_device_fence;  /* A gang can see the stores of one that has finished before it. */
    /* A launch of at most one gang to a compute unit, each with max_threads, has barriers over all its threads. */
    bool has_device_barrier;
    int cluster_size;    /* There, this many gangs have a cheaper barrier of their own. A launch is whole clusters. */
    int gangs_per_cache; /* If not 0, each run of so many gangs has a last cache of its own. */
    bool has_slow_transfers; /* Even the smallest makes the host wait about as long as a launch does. */
    /* Kernels can use host memory that the runtime has pinned, though slowly. */
    bool reaches_host_memory;
    /* Neighbouring lanes that load from one aligned run of this many bytes share a transaction, and a thread can have
     * several loads under way. 0 where the loops are best left as they were written. */
    int transaction_size;
    /* Half of a gang's threads run only when their partners give way, which is how the time of a load is hidden. */
    bool has_thread_pairs;

    int64_t local_memory_size; /* What a gang's shared variables may take; the rest go to scratch memory. */
    /* If not 0, local variables cannot be declared. They are laid out from this address, where the stacks end. */
    int64_t local_memory_start;
    bool has_stages;            /* There is enough local memory for what cache and tile would put there. */
    int64_t private_size_limit; /* A larger private variable goes to scratch memory. */
    int64_t stack_limit;        /* If not 0, so do those that would bring a chain of calls above this many bytes. */

    /* Where a gang is one thread of a processor; else 0. */
    int64_t cache_size; /* What a thread can count on finding again in its own caches. */
    int64_t gang_work;  /* The operations that pay for handing a gang to another thread. */
    /* In bytes: the vector registers that most processors have, and that some have, if a kernel needs a version of its
     * own to use them. */
    int common_vector_size, widest_vector_size;

    int smallest_atomic; /* In bytes. */
    bool has_float_atomic_add;
    bool has_streaming_loads; /* A load can ask not to stay in the caches. */
    bool has_reciprocal_root;
} TargetFacts;

#endif
