/* Sequences of launches as graphs. A graph is a chain of kernels, and serves every sequence of those kernels: giving a
 * node new arguments and a new shape takes a twentieth of the time of a launch, whereas a new kernel takes half. */
#include "runtime/core/support/failure.h"
#include "runtime/devices/cuda/cuda_device.h"

#include <stdlib.h>
#include <string.h>

/* A loop of n kernels is cut into at most n different sequences. */
enum { MOST_SEQUENCES = 256, SHORTEST_SEQUENCE = 3 };

typedef struct Sequence {
    struct Sequence *next; /* The most recently used come first. */
    CudaStream *stream;    /* A graph that two streams shared would order their work. */
    int count;
    CudaFunction *functions[DEVICE_LONGEST_SEQUENCE];
    /* Null until it is seen again. */
    CudaGraph *graph;
    CudaExecutableGraph *executable;
    CudaGraphNode *nodes[DEVICE_LONGEST_SEQUENCE];
} Sequence;

static const char launching[] = "launch the kernel";

static void destroy_sequences(Sequence **link) {
    for (Sequence *sequence; (sequence = *link);) {
        *link = sequence->next;
        if (sequence->graph) {
            cuda_check(cuda.executable_graph_destroy(sequence->executable), "destroy a graph");
            cuda_check(cuda.graph_destroy(sequence->graph), "destroy a graph");
        }
        free(sequence);
    }
}

void cuda_forget_sequences(CudaDevice *device) {
    destroy_sequences(&device->sequences);
}

/* Takes it out of the list. Where it is missing, makes room for it. */
static Sequence *take_sequence(CudaDevice *device, CudaStream *stream, CudaFunction *const *functions, int count) {
    Sequence **link = &device->sequences;
    for (int place = 1; *link; link = &(*link)->next, place++) {
        Sequence *sequence = *link;
        if (sequence->count == count && sequence->stream == stream &&
            memcmp(sequence->functions, functions, count * sizeof *functions) == 0) {
            *link = sequence->next;
            return sequence;
        }
        if (place == MOST_SEQUENCES)
            break;
    }
    destroy_sequences(link);
    return NULL;
}

static void build_graph(Sequence *sequence, const CudaKernelNode *kernels) {
    CudaGraphNode **nodes = sequence->nodes;
    cuda_check(cuda.graph_create(&sequence->graph, 0), launching);
    for (int i = 0; i < sequence->count; i++)
        cuda_check(cuda.graph_add_kernel(&nodes[i], sequence->graph, i ? &nodes[i - 1] : NULL, i > 0, &kernels[i]),
                   launching);
    cuda_check(cuda.graph_instantiate(&sequence->executable, sequence->graph, NULL, NULL, 0), launching);
}

/* A launch of the graph that is still queued keeps the arguments that it had. */
static void update_graph(const Sequence *sequence, const CudaKernelNode *kernels) {
    for (int i = 0; i < sequence->count; i++)
        cuda_check(cuda.executable_graph_set_kernel(sequence->executable, sequence->nodes[i], &kernels[i]), launching);
}

bool cuda_replay(void *opened, void *stream, const DeviceLaunch *launches, int count) {
    if (count < SHORTEST_SEQUENCE)
        return false;
    CudaDevice *device = opened;
    CudaKernelNode kernels[DEVICE_LONGEST_SEQUENCE];
    CudaFunction *functions[DEVICE_LONGEST_SEQUENCE];
    for (int i = 0; i < count; i++) {
        kernels[i] = cuda_describe_launch(&launches[i]);
        functions[i] = kernels[i].function;
    }
    Sequence *known = take_sequence(device, stream, functions, count);
    Sequence *sequence = known ? known : allocate_zeroed(1, sizeof *sequence);
    sequence->next = device->sequences;
    device->sequences = sequence;
    if (!known) {
        sequence->stream = stream;
        sequence->count = count;
        memcpy(sequence->functions, functions, count * sizeof *functions);
        return false;
    }
    if (sequence->graph)
        update_graph(sequence, kernels);
    else
        build_graph(sequence, kernels);
    cuda_check(cuda.graph_launch(sequence->executable, stream), launching);
    return true;
}
