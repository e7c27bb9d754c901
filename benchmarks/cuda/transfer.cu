/* Transfers of pageable memory in native CUDA. Several threads each stage a share of the array through two small pinned
 * buffers, filling one while the other travels. */
#include "../common/transfer_problem.h"
#include "support.cuh"

#include <algorithm>
#include <omp.h>

constexpr size_t PIECE = (2 << 20) / sizeof(double);
constexpr int MOST_THREADS = 16;

__global__ void add_one(unsigned n, double *array) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        array[i] += 1;
}

/* The pieces of the array that the calling thread moves. */
struct Share {
    size_t n;
    double *buffers;

    size_t start(int piece) const {
        return ((size_t)piece * omp_get_num_threads() + omp_get_thread_num()) * PIECE;
    }
    bool has(int piece) const {
        return start(piece) < n;
    }
    size_t bytes(int piece) const {
        return std::min(PIECE, n - start(piece)) * sizeof(double);
    }
    double *buffer(int piece) const {
        return buffers + (2 * omp_get_thread_num() + piece % 2) * PIECE;
    }
};

static void upload(const Share &share, int threads, double *device, const double *host) {
#pragma omp parallel num_threads(threads)
    {
        for (int piece = 0; share.has(piece); piece++) {
            memcpy(share.buffer(piece), host + share.start(piece), share.bytes(piece));
            wait_for_stream();
            CUDA_CHECK(cudaMemcpyAsync(device + share.start(piece), share.buffer(piece), share.bytes(piece),
                                       cudaMemcpyHostToDevice, cudaStreamPerThread));
        }
        wait_for_stream();
    }
}

static void download(const Share &share, int threads, double *host, const double *device) {
#pragma omp parallel num_threads(threads)
    for (int piece = 0; piece == 0 || share.has(piece - 1); piece++) {
        wait_for_stream();
        if (share.has(piece))
            CUDA_CHECK(cudaMemcpyAsync(share.buffer(piece), device + share.start(piece), share.bytes(piece),
                                       cudaMemcpyDeviceToHost, cudaStreamPerThread));
        if (piece > 0)
            memcpy(host + share.start(piece - 1), share.buffer(piece - 1), share.bytes(piece - 1));
    }
}

static TripSeconds round_trip(int n, double *host) {
    /* The first trip, which only warms up, makes the buffers and tunes. Every trip has the same size. */
    static PinnedArray<double> buffers(2 * MOST_THREADS * PIECE);
    static DeviceArray<double> device(n);
    Share share = {(size_t)n, buffers};
    static int uploaders = fastest({4, 8, 12, MOST_THREADS}, [&](int count) { upload(share, count, device, host); });
    static int downloaders =
        fastest({4, 8, 12, MOST_THREADS}, [&](int count) { download(share, count, host, device); });

    TripSeconds seconds;
    double start = seconds_when_idle();
    upload(share, uploaders, device, host);
    seconds.to_device = wall_seconds() - start;
    launch(add_one, blocks_for(n, 256), 256, n, device);
    start = seconds_when_idle();
    download(share, downloaders, host, device);
    seconds.to_host = wall_seconds() - start;
    return seconds;
}

int main(int argc, char **argv) {
    print_device();
    return transfer_main(argc, argv, round_trip);
}
