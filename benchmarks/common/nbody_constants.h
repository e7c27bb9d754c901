/* Apart from the problem, for device code that is compiled by itself. */
#ifndef ACCC_BENCHMARKS_NBODY_CONSTANTS_H
#define ACCC_BENCHMARKS_NBODY_CONSTANTS_H

#define NBODY_TIME_STEP 0.01
/* Added to each squared distance, so that a body may meet itself or a close neighbour. */
#define NBODY_SOFTENING 1e-4

#endif
