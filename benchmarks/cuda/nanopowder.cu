/* The nanopowder step in native CUDA, with the loop nest of ../fortran/nanopowder.f90: every point tests every pair. A
 * block takes a point and reduces its sum. The planes of beta are padded to whole lines. Which two of the four loops
 * the threads share, and how many threads there are, is tuned by measuring. */
#include "support.cuh"

#include <algorithm>

/* Subscripts count from 0 here, so fraction l is the Fortran program's l + 1. */
struct Powder {
    int fractions, nodes;
    int row, plane; /* Elements of beta from j to j + 1, and from l to l + 1. */
    const double *volume, *fraction, *density, *beta;
    double *rate;
};

struct Point {
    int k, n;
    double below, centre, above, fraction;
};

__host__ __device__ inline double collision_rate(double mobilities, double radii) {
    return sqrt(mobilities) * (radii * radii);
}

__global__ void refill(Powder powder, const double *__restrict__ radius, const double *__restrict__ mobility,
                       double *__restrict__ beta) {
    int l = blockIdx.x, m = blockIdx.y, row = powder.row;
    for (int at = threadIdx.x; at < row * row; at += blockDim.x) {
        int i = at % row, j = at / row;
        beta[((size_t)m * powder.fractions + l) * powder.plane + at] =
            collision_rate(mobility[l * row + i] + mobility[m * row + j], radius[i] + radius[j]);
    }
}

/* A pair of particles, with what the tests need in registers. */
struct Pair {
    int i, j, l, m;
    double volume_i, volume_j, fraction_l, fraction_m;
};

__device__ void add_gain(const Powder &powder, const Point &point, const Pair &pair, double &gain) {
    double merged = pair.volume_i + pair.volume_j;
    if (!(merged > point.below && merged < point.above))
        return;
    double mixed = (pair.volume_i * pair.fraction_l + pair.volume_j * pair.fraction_m) / merged;
    double distance = fabs(mixed - point.fraction) * (powder.fractions - 1);
    if (!(distance < 1))
        return;
    double share = fmin((merged - point.below) / (point.centre - point.below),
                        (point.above - merged) / (point.above - point.centre));
    size_t plane = (size_t)pair.m * powder.fractions + pair.l;
    gain += share * (1 - distance) * powder.beta[plane * powder.plane + pair.j * powder.row + pair.i] *
            powder.density[pair.l * powder.row + pair.i] * powder.density[pair.m * powder.row + pair.j];
}

/* The threads share m and l. The test of the volume is then the same for a whole warp. */
__device__ double gain_by_fractions(const Powder &powder, const Point &point, const double *volume) {
    double gain = 0;
    for (int plane = threadIdx.x; plane < powder.fractions * powder.fractions; plane += blockDim.x) {
        int l = plane % powder.fractions, m = plane / powder.fractions;
        double fraction_l = powder.fraction[l], fraction_m = powder.fraction[m];
        for (int j = 0; j < powder.row; j++) {
            double volume_j = volume[j];
#pragma unroll 4
            for (int i = 0; i < powder.row; i++)
                add_gain(powder, point, {i, j, l, m, volume[i], volume_j, fraction_l, fraction_m}, gain);
        }
    }
    return gain;
}

/* The threads share j and i, and so read beta in whole lines. */
__device__ double gain_by_volumes(const Powder &powder, const Point &point, const double *volume) {
    double gain = 0;
    int first_i = threadIdx.x % powder.row, first_j = threadIdx.x / powder.row;
    int step_i = blockDim.x % powder.row, step_j = blockDim.x / powder.row;
    for (int m = 0; m < powder.fractions; m++) {
        for (int l = 0; l < powder.fractions; l++) {
            double fraction_l = powder.fraction[l], fraction_m = powder.fraction[m];
            for (int i = first_i, j = first_j; j < powder.row;) {
                add_gain(powder, point, {i, j, l, m, volume[i], volume[j], fraction_l, fraction_m}, gain);
                i += step_i;
                j += step_j + (i >= powder.row);
                i -= i >= powder.row ? powder.row : 0;
            }
        }
    }
    return gain;
}

template <bool BY_FRACTIONS> __global__ void __launch_bounds__(1024) compute_rates(Powder powder) {
    extern __shared__ double volume[];
    for (int i = threadIdx.x; i < powder.nodes + 2; i += blockDim.x)
        volume[i] = powder.volume[i];
    __syncthreads();
    /* Points of large volume have the most hits, so they start first. */
    int k = blockIdx.x, n = powder.nodes - blockIdx.y, row = powder.row;
    Point point = {k, n, volume[n - 1], volume[n], volume[n + 1], powder.fraction[k]};
    double gain = BY_FRACTIONS ? gain_by_fractions(powder, point, volume) : gain_by_volumes(powder, point, volume);
    double loss = 0;
    for (int at = threadIdx.x; at < powder.fractions * row; at += blockDim.x)
        loss += powder.beta[((size_t)(at / row) * powder.fractions + k) * powder.plane + at % row * row + n] *
                powder.density[at];
    double rate = block_reduce(gain / 2 - loss * powder.density[k * row + n], Add());
    if (threadIdx.x == 0)
        powder.rate[k * powder.nodes + n - 1] = rate;
}

struct Mapping {
    void (*kernel)(Powder);
    int threads;
};

class Solver {
  public:
    Solver(int fractions, int nodes, const double *host_volume, const double *host_fraction)
        : fractions(fractions), row(nodes + 1), plane(blocks_for(row * row, 16) * 16), volume(nodes + 2, host_volume),
          fraction(fractions, host_fraction), radius(row), mobility(row * fractions), density(row * fractions),
          beta((size_t)plane * fractions * fractions), rate(nodes * fractions),
          host_beta((size_t)plane * fractions * fractions), powder{fractions, nodes,   row,  plane, volume,
                                                                   fraction,  density, beta, rate} {
    }

    void refill_on_device(const double *host_radius, const double *host_mobility) {
        radius.copy_from(host_radius);
        mobility.copy_from(host_mobility);
        launch(refill, dim3(fractions, fractions), 256, powder, radius, mobility, beta);
    }

    /* All cores fill pinned memory, and each part travels while they fill the next. */
    void refill_on_host(const double *host_radius, const double *host_mobility) {
        int planes = fractions * fractions, planes_in_part = blocks_for(planes, 8);
        for (int first = 0; first < planes; first += planes_in_part) {
            int count = std::min(planes_in_part, planes - first);
#pragma omp parallel for
            for (int at = first; at < first + count; at++)
                fill_plane(host_beta + (size_t)at * plane, host_radius, host_mobility + at % fractions * row,
                           host_mobility + at / fractions * row);
            CUDA_CHECK(cudaMemcpyAsync(beta + (size_t)first * plane, host_beta + (size_t)first * plane,
                                       sizeof(double) * count * plane, cudaMemcpyHostToDevice, cudaStreamPerThread));
        }
    }

    void update_rates(const double *host_density, double *host_rate) {
        density.copy_from(host_density);
        if (!mapping.kernel)
            mapping = fastest<Mapping>({{compute_rates<true>, 128},
                                        {compute_rates<true>, 256},
                                        {compute_rates<true>, 384},
                                        {compute_rates<true>, 512},
                                        {compute_rates<true>, 768},
                                        {compute_rates<true>, 1024},
                                        {compute_rates<false>, 256},
                                        {compute_rates<false>, 448}},
                                       [&](const Mapping &candidate) { start_rates(candidate); });
        start_rates(mapping);
        rate.copy_to(host_rate);
    }

  private:
    void fill_plane(double *target, const double *radii, const double *mobility_l, const double *mobility_m) const {
        for (int j = 0; j < row; j++) {
#pragma omp simd
            for (int i = 0; i < row; i++)
                target[j * row + i] = collision_rate(mobility_l[i] + mobility_m[j], radii[i] + radii[j]);
        }
    }

    void start_rates(const Mapping &chosen) const {
        size_t shared_bytes = (powder.nodes + 2) * sizeof(double);
        chosen.kernel<<<dim3(fractions, powder.nodes), chosen.threads, shared_bytes, cudaStreamPerThread>>>(powder);
        CUDA_CHECK(cudaGetLastError());
    }

    int fractions, row, plane;
    DeviceArray<double> volume, fraction, radius, mobility, density, beta, rate;
    PinnedArray<double> host_beta;
    Powder powder;
    Mapping mapping = {};
};

extern "C" Solver *native_open(int fractions, int nodes, const double *volume, const double *fraction) {
    print_device();
    return new Solver(fractions, nodes, volume, fraction);
}

extern "C" void native_update_rates(Solver *solver, const double *radius, const double *mobility, const double *density,
                                    double *rate, bool refill_on_device) {
    if (refill_on_device)
        solver->refill_on_device(radius, mobility);
    else
        solver->refill_on_host(radius, mobility);
    solver->update_rates(density, rate);
}

extern "C" void native_close(Solver *solver) {
    delete solver;
}
