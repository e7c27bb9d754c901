/* The tiny regions in native CUDA, from a replayed graph. They stay a kernel each, since launches are what is measured.
 */
#include "../common/tiny_problem.h"
#include "support.cuh"

constexpr int THREADS = 256;
constexpr int STEPS_PER_GRAPH = 100;

__global__ void accelerate(int n, const double *__restrict__ height, double *__restrict__ velocity) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i > 0 && i < n - 1)
        velocity[i] += TINY_STIFFNESS * (height[i - 1] - 2 * height[i] + height[i + 1]);
}

__global__ void move(int n, double *__restrict__ height, const double *__restrict__ velocity) {
    int i = blockIdx.x * THREADS + threadIdx.x;
    if (i > 0 && i < n - 1)
        height[i] += velocity[i];
}

static void launch_steps(int n, double *height, double *velocity, int steps) {
    for (int step = 0; step < steps; step++) {
        launch(accelerate, blocks_for(n, THREADS), THREADS, n, height, velocity);
        launch(move, blocks_for(n, THREADS), THREADS, n, height, velocity);
    }
}

static double vibrate(int n, double *host_height, double *host_velocity, int steps) {
    DeviceArray<double> height(n, host_height), velocity(n, host_velocity);
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    launch_steps(n, height, velocity, STEPS_PER_GRAPH);
    CUDA_CHECK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    CUDA_CHECK(cudaGraphUpload(replay, cudaStreamPerThread));

    double start = seconds_when_idle();
    for (int done = 0; done < steps / STEPS_PER_GRAPH; done++)
        CUDA_CHECK(cudaGraphLaunch(replay, cudaStreamPerThread));
    launch_steps(n, height, velocity, steps % STEPS_PER_GRAPH);
    double seconds = seconds_when_idle() - start;

    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    height.copy_to(host_height);
    velocity.copy_to(host_velocity);
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return tiny_main(argc, argv, vibrate);
}
