/* The host of cg.pzc. With -DMERGED, in both, all iterations are one launch.
 *     cg [S|W|A|B|C] */
#include "../common/cg_problem.h"
#include "cg_sums.h"
#include "host.h"

/* In the order of the kernels' parameters. */
enum { ROW_START, COLUMN, VALUE, X, Z, P, Q, R, SUMS, BUFFER_COUNT };

#ifndef MERGED
static void run_step(const char *kernel, int n, int step, const cl_mem *buffers) {
    run(kernel, CHIP_THREADS, (int[]){n, step}, 2, buffers, BUFFER_COUNT);
}

static void solve(int n, const cl_mem *buffers) {
    run_step("start_solve", n, 0, buffers);
    for (int step = 0; step < CG_STEPS_PER_SOLVE; step++) {
        run_step("multiply_direction", n, step, buffers);
        run_step("advance", n, step, buffers);
        run_step("redirect", n, step, buffers);
    }
    run_step("multiply_solution", n, 0, buffers);
    run_step("measure", n, 0, buffers);
    run_step("normalize", n, 0, buffers);
}
#endif

static double total(const CgSum *sum) {
    double total = 0;
    for (int city = 0; city < CITIES; city++)
        total += sum->of_cities[city];
    return total;
}

static CgResult inverse_iteration(const SparseMatrix *matrix, int iterations) {
    int n = matrix->order;
    size_t entries = (size_t)matrix->row_start[n], vector_size = (size_t)n * sizeof(double);
    double *x = NEW_ARRAY(double, n);
    for (int i = 0; i < n; i++)
        x[i] = 1;
    cl_mem buffers[BUFFER_COUNT];
    buffers[ROW_START] = new_buffer(matrix->row_start, ((size_t)n + 1) * sizeof(int));
    buffers[COLUMN] = new_buffer(matrix->column, entries * sizeof(int));
    buffers[VALUE] = new_buffer(matrix->value, entries * sizeof(double));
    for (int vector = X; vector <= R; vector++)
        buffers[vector] = new_buffer(vector == X ? x : NULL, vector_size);
    buffers[SUMS] = new_buffer(NULL, sizeof(CgSums));

    double start = wall_seconds();
#ifdef MERGED
    run("iterate", CHIP_THREADS, (int[]){iterations, n, CG_STEPS_PER_SOLVE}, 3, buffers, BUFFER_COUNT);
#else
    for (int iteration = 0; iteration < iterations; iteration++)
        solve(n, buffers);
#endif
    static CgSums sums;
    read_buffer(buffers[SUMS], &sums, offsetof(CgSums, x_dot_z.of_pes));
    CgResult result = {total(&sums.x_dot_z), sqrt(total(&sums.squared_residual)), wall_seconds() - start};

    for (int i = 0; i < BUFFER_COUNT; i++)
        clReleaseMemObject(buffers[i]);
    free(x);
    return result;
}

int main(int argc, char **argv) {
    open_device(argv[0]);
    return cg_main(argc, argv, inverse_iteration);
}
