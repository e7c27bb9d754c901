/* The partial sums of CG's dot products, in device memory. */
#ifndef ACCC_BENCHMARKS_PEZY_CG_SUMS_H
#define ACCC_BENCHMARKS_PEZY_CG_SUMS_H

enum { CITIES = 64, PES = 1024 };

typedef struct CgSum {
    double of_cities[CITIES];
    double unused[CITIES]; /* Fills a line of the L3. */
    double of_pes[PES];
} CgSum;

typedef struct CgSums {
    CgSum squared_residual, x_dot_z, z_dot_z, p_dot_q;
    CgSum rho[2]; /* Of even and odd steps. */
} CgSums;

#endif
