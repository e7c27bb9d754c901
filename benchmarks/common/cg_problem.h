/* NPB CG: estimate an eigenvalue of a sparse matrix by inverse iteration, solving each system by conjugate gradients.
 * This is all of the benchmark but the solver. */
#ifndef ACCC_BENCHMARKS_CG_PROBLEM_H
#define ACCC_BENCHMARKS_CG_PROBLEM_H

#include "cg_matrix.h"

#include <string.h>

enum { CG_STEPS_PER_SOLVE = 25 };

typedef struct CgClass {
    const char *name;
    int order;
    int random_elements;
    int iterations;
    double shift;
    double zeta;
} CgClass;

typedef struct CgResult {
    double x_dot_z;  /* Of the last solve of A z = x. */
    double residual; /* The norm of x - A z, which NPB times too. */
    double seconds;  /* Of the iterations alone, with the matrix already on the device. */
} CgResult;

/* Starting from x = (1, ..., 1), repeatedly solves A z = x and sets x to z / |z|. */
typedef CgResult InverseIteration(const SparseMatrix *matrix, int iterations);

static inline const CgClass *cg_class_named(const char *name) {
    static const CgClass classes[] = {
        {"S", 1400, 7, 15, 10, 8.5971775078648},     {"W", 7000, 8, 15, 12, 10.362595087124},
        {"A", 14000, 11, 15, 20, 17.130235054029},   {"B", 75000, 13, 75, 60, 22.712745482631},
        {"C", 150000, 15, 75, 110, 28.973605592845},
    };
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (strcmp(classes[i].name, name) == 0)
            return &classes[i];
    return NULL;
}

static inline int cg_main(int argc, char **argv, InverseIteration *iterate) {
    const CgClass *problem = cg_class_named(argc > 1 ? argv[1] : "S");
    if (!problem) {
        fprintf(stderr, "%s: the class must be S, W, A, B or C, not '%s'\n", argv[0], argv[1]);
        return EXIT_FAILURE;
    }
    SparseMatrix matrix = cg_matrix(problem->order, problem->random_elements, problem->shift);
    printf("NPB CG class %s: order %d, %d entries, %d iterations\n", problem->name, matrix.order,
           matrix.row_start[matrix.order], problem->iterations);

    iterate(&matrix, 1); /* Warms up. */
    CgResult result = iterate(&matrix, problem->iterations);
    matrix_free(&matrix);

    double zeta = problem->shift + 1 / result.x_dot_z;
    double error = fabs(zeta - problem->zeta);
    printf("zeta %.13f, error %.1e, residual %.1e\n", zeta, error, result.residual);
    return report(result.seconds, "s", error <= 1e-10);
}

#endif
