/* What the XcalableMP library asks of the OpenACC runtime beyond openacc.h. The two are built and installed together,
 * and no generated code calls this. All of it is about the calling thread's current device. */
#ifndef ACCC_COOPERATION_H
#define ACCC_COOPERATION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct AcccProcess {
    int rank;         /* Among all of the program's, from 0. */
    int place;        /* Among those on its machine, from 0. */
    int core_sharers; /* Those that may run on its cores, itself included. */
} AcccProcess;

/* Unless the environment says otherwise, the process then takes the device whose number is its place, counting round,
 * and its part of the cores. Its profile gets a file of its own. Starts no driver. */
void accc_share_machine(AcccProcess process);

/* Writes the numbers of up to `wanted` different devices of the current type, and returns how many there are. They are
 * those of no other process while there are enough. */
int accc_choose_devices(int wanted, int *numbers);

/* Real hardware only. */
bool accc_device_is_gpu(void);

/* Makes the profile name the device, as if the last launch had been there. */
void accc_credit_device(void);

/* Names the directive in the errors and ACCC_NOTIFY lines of the calls below. */
void accc_set_place(const char *file, int line);

/* False on the host, where there are no device copies. */
bool accc_device_has_own_memory(void);

/* As acc_malloc, but the memory is cleared, and a lack of it stops the program. */
void *accc_allocate_cleared(const char *name, size_t size);

enum { ACCC_LATTICE_RANK = 16 };

/* Evenly spaced elements in the host's memory. The first dimension varies fastest, and with rank 0 there is one. */
typedef struct AcccLattice {
    void *start;
    size_t element_size;
    int rank;
    long long counts[ACCC_LATTICE_RANK], strides[ACCC_LATTICE_RANK]; /* Strides are in bytes, and not negative. */
} AcccLattice;

/* Copy between the device's copy of the elements, which must be present, and a dense buffer of the host's. The elements
 * are packed on the device, so each call is one transfer. It has finished when it returns. */
void accc_pack_present(const char *name, const AcccLattice *elements, void *packed);
void accc_unpack_present(const char *name, const AcccLattice *elements, const void *packed);

/* Compute constructs without an async clause go to this queue, until it is acc_async_sync again. */
void accc_divert_regions(int async);

/* Times the work that is queued on `async` from now until accc_timing_stop. The device does the timing, so it does not
 * matter when the thread comes to wait. */
typedef struct AcccTiming AcccTiming;
AcccTiming *accc_timing_start(int async);
void accc_timing_stop(AcccTiming *timing);
/* Waits for that work, frees the timing, and returns the seconds. */
double accc_timing_finish(AcccTiming *timing);

/* How often the calling thread has started to copy a program's data from a device to the host. */
unsigned long accc_download_count(void);

#endif
