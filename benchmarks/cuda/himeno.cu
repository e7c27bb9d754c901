/* Himeno's sweeps in native CUDA. A thread takes four neighbouring points with 16-byte loads, and the weights, which
 * are read once, carry a streaming hint. The residual stays on the device. The copy back to p is part of the benchmark,
 * and stays a kernel of its own. */
#include "support.cuh"

constexpr int POINTS = 4;

struct Grid {
    int ni, nj, nk;
    const float *a, *b, *c, *source, *inside;
    float *p, *next;
    float omega;
};

struct alignas(16) Points {
    float at[POINTS];
};

/* A thread's points of one row of p, with a neighbour on each side. */
struct Window {
    float values[POINTS + 2];

    __device__ explicit Window(const float *first) {
        float4 middle = __ldg(reinterpret_cast<const float4 *>(first));
        values[0] = __ldg(first - 1);
        values[1] = middle.x;
        values[2] = middle.y;
        values[3] = middle.z;
        values[4] = middle.w;
        values[5] = __ldg(first + POINTS);
    }
    __device__ float operator[](int point) const {
        return values[point + 1];
    }
};

__device__ Points streamed(const float *first) {
    float4 values = __ldcs(reinterpret_cast<const float4 *>(first));
    return {{values.x, values.y, values.z, values.w}};
}

/* Returns the sum of the squared changes. The ends of a row pass to `next` unchanged. */
__device__ double relax_points(const Grid &grid, int i, int at) {
    int row = grid.ni, plane = row * grid.nj, whole = plane * grid.nk;
    Points a[4], b[3], c[3], source = streamed(grid.source + at), inside = streamed(grid.inside + at), next;
    for (int part = 0; part < 4; part++)
        a[part] = streamed(grid.a + part * whole + at);
    for (int part = 0; part < 3; part++) {
        b[part] = streamed(grid.b + part * whole + at);
        c[part] = streamed(grid.c + part * whole + at);
    }
    const float *p = grid.p + at;
    Window here(p), north(p + row), south(p - row), up(p + plane), down(p - plane);
    Window north_up(p + row + plane), south_up(p - row + plane), north_down(p + row - plane),
        south_down(p - row - plane);
    double residual = 0;
    for (int t = 0; t < POINTS; t++) {
        float around = a[0].at[t] * here[t + 1] + a[1].at[t] * north[t] + a[2].at[t] * up[t] +
                       b[0].at[t] * (north[t + 1] - south[t + 1] - north[t - 1] + south[t - 1]) +
                       b[1].at[t] * (north_up[t] - south_up[t] - north_down[t] + south_down[t]) +
                       b[2].at[t] * (up[t + 1] - up[t - 1] - down[t + 1] + down[t - 1]) + c[0].at[t] * here[t - 1] +
                       c[1].at[t] * south[t] + c[2].at[t] * down[t] + source.at[t];
        bool is_inner = i + t > 0 && i + t < grid.ni - 1;
        float change = is_inner ? (around * a[3].at[t] - here[t]) * inside.at[t] : 0;
        residual += change * change;
        next.at[t] = here[t] + grid.omega * change;
    }
    *reinterpret_cast<Points *>(grid.next + at) = next;
    return residual;
}

struct Place {
    int i, at;
    bool is_inside;
};

__device__ Place place_of_thread(const Grid &grid) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * POINTS, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
    int k = 1 + blockIdx.z;
    return {i, (k * grid.nj + j) * grid.ni + i, i < grid.ni && j < grid.nj - 1};
}

__global__ void __launch_bounds__(256) relax(Grid grid, double *residual) {
    Place place = place_of_thread(grid);
    double sum = block_reduce(place.is_inside ? relax_points(grid, place.i, place.at) : 0, Add());
    if (threadIdx.x == 0 && threadIdx.y == 0)
        atomicAdd(residual, sum);
}

__global__ void copy_back(Grid grid) {
    Place place = place_of_thread(grid);
    if (place.is_inside)
        *reinterpret_cast<Points *>(grid.p + place.at) = *reinterpret_cast<const Points *>(grid.next + place.at);
}

static dim3 blocks_over(const Grid &grid, dim3 threads) {
    return dim3(blocks_for(grid.ni / POINTS, threads.x), blocks_for(grid.nj - 2, threads.y), grid.nk - 2);
}

extern "C" double native_sweeps(int ni, int nj, int nk, const float *host_a, const float *host_b, const float *host_c,
                                const float *host_source, const float *host_inside, float *host_p, float omega,
                                int sweeps, double *residual) {
    print_device();
    size_t whole = (size_t)ni * nj * nk;
    DeviceArray<float> a(4 * whole, host_a), b(3 * whole, host_b), c(3 * whole, host_c);
    DeviceArray<float> source(whole, host_source), inside(whole, host_inside), next(whole);
    /* The windows of the first and the last row reach one point outside p. */
    constexpr size_t MARGIN = 64;
    DeviceArray<float> padded_p(whole + 2 * MARGIN);
    DeviceArray<double> residuals(sweeps);
    Grid grid = {ni, nj, nk, a, b, c, source, inside, padded_p + MARGIN, next, omega};
    CUDA_CHECK(cudaMemcpy(grid.p, host_p, whole * sizeof(float), cudaMemcpyHostToDevice));

    static dim3 threads = fastest({dim3(32, 4), dim3(32, 8), dim3(64, 2), dim3(64, 4), dim3(128, 1), dim3(128, 2)},
                                  [&](dim3 shape) { launch(relax, blocks_over(grid, shape), shape, grid, residuals); });
    const dim3 copiers(128, 2);
    residuals.clear();
    double start = seconds_when_idle();
    for (int sweep = 0; sweep < sweeps; sweep++) {
        launch(relax, blocks_over(grid, threads), threads, grid, residuals + sweep);
        launch(copy_back, blocks_over(grid, copiers), copiers, grid);
    }
    CUDA_CHECK(cudaMemcpy(residual, residuals + sweeps - 1, sizeof(double), cudaMemcpyDeviceToHost));
    double seconds = seconds_when_idle() - start;
    CUDA_CHECK(cudaMemcpy(host_p, grid.p, whole * sizeof(float), cudaMemcpyDeviceToHost));
    return seconds;
}
