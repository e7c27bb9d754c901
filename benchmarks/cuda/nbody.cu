/* All-pairs N-body in native CUDA, with the same exact 1 / sqrt as nbody.c unless FAST_MATH is defined. Sources pass
 * through shared memory, and each thread holds two targets. The targets alone are too few to fill a large GPU, so the
 * sources are split over blocks as well, and a second kernel adds up the slices. */
#include "../common/nbody_problem.h"
#include "support.cuh"

#include <vector>

constexpr int THREADS = 128;
constexpr int TARGETS_PER_THREAD = 2;
constexpr int SLICES = 32;

struct alignas(16) PointMass {
    double x, y, z, mass;
};

__device__ double inverse_root(double x) {
#ifdef FAST_MATH
    /* One third-order step makes the hardware's estimate good to the last bits, without the branches of rsqrt. */
    double estimate;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
    double error = 1 - x * estimate * estimate;
    return estimate + estimate * error * (0.5 + 0.375 * error);
#else
    return 1.0 / sqrt(x);
#endif
}

__device__ void attract(const PointMass &target, const PointMass &source, double3 &acceleration) {
    double dx = source.x - target.x, dy = source.y - target.y, dz = source.z - target.z;
    double inverse = inverse_root(NBODY_SOFTENING + dx * dx + dy * dy + dz * dz);
    double strength = source.mass * inverse * inverse * inverse;
    acceleration.x += strength * dx;
    acceleration.y += strength * dy;
    acceleration.z += strength * dz;
}

/* Massless bodies pad the last tile. */
__device__ PointMass body_or_padding(int n, const PointMass *bodies, int i) {
    return i < n ? bodies[i] : PointMass{0, 0, 0, 0};
}

/* partial[slice * n + i] is the acceleration of body i by one slice of the sources. */
__global__ void __launch_bounds__(THREADS)
    accelerate(int n, const PointMass *__restrict__ bodies, double3 *__restrict__ partial) {
    __shared__ PointMass tile[THREADS];
    int first = blockIdx.x * THREADS * TARGETS_PER_THREAD + threadIdx.x;
    PointMass targets[TARGETS_PER_THREAD];
    double3 accelerations[TARGETS_PER_THREAD] = {};
    for (int t = 0; t < TARGETS_PER_THREAD; t++)
        targets[t] = body_or_padding(n, bodies, first + t * THREADS);

    for (int tile_start = blockIdx.y * THREADS; tile_start < n; tile_start += SLICES * THREADS) {
        tile[threadIdx.x] = body_or_padding(n, bodies, tile_start + threadIdx.x);
        __syncthreads();
#pragma unroll 4
        for (int j = 0; j < THREADS; j++) {
            PointMass source = tile[j];
            for (int t = 0; t < TARGETS_PER_THREAD; t++)
                attract(targets[t], source, accelerations[t]);
        }
        __syncthreads();
    }
    for (int t = 0; t < TARGETS_PER_THREAD; t++)
        if (first + t * THREADS < n)
            partial[(size_t)blockIdx.y * n + first + t * THREADS] = accelerations[t];
}

__global__ void move(int n, PointMass *__restrict__ bodies, double3 *__restrict__ velocities,
                     const double3 *__restrict__ partial) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i >= n)
        return;
    double3 velocity = velocities[i];
    for (int slice = 0; slice < SLICES; slice++) {
        double3 acceleration = partial[(size_t)slice * n + i];
        velocity.x += NBODY_TIME_STEP * acceleration.x;
        velocity.y += NBODY_TIME_STEP * acceleration.y;
        velocity.z += NBODY_TIME_STEP * acceleration.z;
    }
    velocities[i] = velocity;
    bodies[i].x += NBODY_TIME_STEP * velocity.x;
    bodies[i].y += NBODY_TIME_STEP * velocity.y;
    bodies[i].z += NBODY_TIME_STEP * velocity.z;
}

static double timed_steps(int n, PointMass *host_bodies, double3 *host_velocities, int steps) {
    DeviceArray<PointMass> bodies(n, host_bodies);
    DeviceArray<double3> velocities(n, host_velocities), partial((size_t)SLICES * n);
    dim3 force_blocks(blocks_for(n, THREADS * TARGETS_PER_THREAD), SLICES);
    double start = seconds_when_idle();
    for (int step = 0; step < steps; step++) {
        launch(accelerate, force_blocks, THREADS, n, bodies, partial);
        launch(move, blocks_for(n, THREADS), THREADS, n, bodies, velocities, partial);
    }
    double seconds = seconds_when_idle() - start;
    bodies.copy_to(host_bodies);
    velocities.copy_to(host_velocities);
    return seconds;
}

static double advance(Bodies *bodies, int steps) {
    int n = bodies->count;
    double **position = bodies->position, **velocity = bodies->velocity;
    std::vector<PointMass> points(n);
    std::vector<double3> velocities(n);
    for (int i = 0; i < n; i++) {
        points[i] = {position[0][i], position[1][i], position[2][i], bodies->mass[i]};
        velocities[i] = {velocity[0][i], velocity[1][i], velocity[2][i]};
    }
    double seconds = timed_steps(n, points.data(), velocities.data(), steps);
    for (int i = 0; i < n; i++) {
        position[0][i] = points[i].x;
        position[1][i] = points[i].y;
        position[2][i] = points[i].z;
        velocity[0][i] = velocities[i].x;
        velocity[1][i] = velocities[i].y;
        velocity[2][i] = velocities[i].z;
    }
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return nbody_main(argc, argv, advance);
}
