/* Kernels for unit/simt.c, in the form that accc emits. Each takes a buffer and a number. */
#ifdef __cplusplus
#define ACCC_KERNEL extern "C" __global__
#else
#define ACCC_KERNEL __global__
#endif

typedef unsigned long long Word;

static __device__ inline unsigned thread_number(void) {
    return threadIdx.y * blockDim.x + threadIdx.x;
}

ACCC_KERNEL void __launch_bounds__(64) identify(Word *out, Word unused) {
    out[blockIdx.x * blockDim.x * blockDim.y + thread_number()] =
        gridDim.x * 1000000 + blockIdx.x * 10000 + threadIdx.y * 100 + threadIdx.x;
}

/* Each group of `width` lanes adds up its threads' numbers. */
ACCC_KERNEL void shuffle_sums(Word *out, Word width) {
    unsigned lane = thread_number() % 32;
    unsigned mask = (width == 32 ? ~0u : (1u << width) - 1) << (lane / width * width);
    Word sum = (Word)thread_number() << 32;
    for (int step = width / 2; step > 0; step /= 2)
        sum += __shfl_xor_sync(mask, sum, step);
    for (unsigned i = 0; i < lane / width; i++)
        __syncwarp(mask);
    __syncwarp(~0u);
    out[thread_number()] = sum >> 32;
}

ACCC_KERNEL void broadcast(Word *out, Word has_barrier) {
    __shared__ Word value[1];
    if (thread_number() == 0)
        value[0] = blockIdx.x + 1;
    if (has_barrier)
        __syncthreads();
    if (value[0] != blockIdx.x + 1)
        atomicAdd(out, 1ull);
}

/* words[0] is a lock, and words[2] is whose turn it is. */
ACCC_KERNEL void take_turns(Word *words, Word unused) {
    while (atomicCAS(&words[0], 0ull, 1ull) != 0) {
    }
    Word count = words[1];
    atomicOr(&words[3], 0ull);
    words[1] = count + 1;
    __threadfence();
    atomicExch(&words[0], 0ull);
    while (atomicAdd(&words[2], 0ull) != thread_number()) {
    }
    atomicAdd(&words[2], 1ull);
    atomicAdd((double *)&words[4], rsqrt(4.0) * (__popcll(7) + __clzll(0) - 66));
}

ACCC_KERNEL void return_early(Word *out, Word unused) {
    if (thread_number() % 8 == 0)
        return;
    __syncthreads();
}

ACCC_KERNEL void split_barrier(Word *out, Word unused) {
    if (thread_number() % 2) {
        __syncthreads();
        out[0] = 1;
    } else {
        __syncthreads();
    }
}

ACCC_KERNEL void split_warp(Word *out, Word mask) {
    if (thread_number() < 16)
        __syncwarp(mask);
    __syncthreads();
}

ACCC_KERNEL void follow(Word *out, Word address) {
    out[0] = *(Word *)(address ? address : out[0]);
}

ACCC_KERNEL void divide(Word *out, Word divisor) {
    out[0] /= divisor;
}

static __device__ inline Word descend(Word *above, Word depth) {
    Word frame[8] = {above[depth % 8] + 1};
    return depth ? descend(frame, depth - 1) + frame[depth % 8] * 0 + 1 : 0;
}

ACCC_KERNEL void recurse(Word *out, Word depth) {
    out[0] = descend(out, depth);
}
