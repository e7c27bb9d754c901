/* Stands in for libcuda.so.1, to test the CUDA device without a GPU. Device memory is host memory, and kernels do
 * nothing. Queued work runs as late as it may, at a wait, so a buffer that is reused too early shows. Each call that
 * matters prints a line. FAKE_ARCHITECTURE is the card's; FAKE_REFUSES names a kind of module that does not load;
 * with FAKE_FAULT every kernel faults. With FAKE_DETAILS a launch shows its kernel, its gangs, and those of its first two
 * arguments that are small integers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_BINARY = 209, NOT_READY = 600, ILLEGAL_ADDRESS = 700 };
enum { MEMORY = 1 << 30, MOST_QUEUED = 4096 };

typedef struct Work {
    void *to;
    const void *from;
    size_t size;
} Work;

static Work queued[MOST_QUEUED];
static long queued_count, finished_count;
static size_t allocated;
static int fault;
static _Thread_local void *context;

static int finish_up_to(long count) {
    for (; finished_count < count; finished_count++) {
        const Work *work = &queued[finished_count % MOST_QUEUED];
        if (work->from)
            memcpy(work->to, work->from, work->size);
        else
            memset(work->to, 0, work->size);
    }
    return fault;
}

static int finish(void) {
    return finish_up_to(queued_count);
}

static int queue(void *to, const void *from, size_t size) {
    if (queued_count - finished_count == MOST_QUEUED)
        finish();
    queued[queued_count++ % MOST_QUEUED] = (Work){to, from, size};
    puts("copy");
    return context ? OK : INVALID_VALUE;
}

#define SUCCEEDS(name, parameters, statement) \
    int name parameters {                     \
        statement;                            \
        return OK;                            \
    }

SUCCEEDS(cuInit, (unsigned flags), (void)flags)
SUCCEEDS(cuGetErrorString, (int code, const char **text), *text = code == ILLEGAL_ADDRESS ? "illegal address" : "no")
SUCCEEDS(cuDriverGetVersion, (int *version), *version = 13000)
SUCCEEDS(cuDeviceGetCount, (int *count), *count = 1)
SUCCEEDS(cuDeviceGet, (int *device, int number), *device = number)
SUCCEEDS(cuDeviceGetName, (char *name, int size), snprintf(name, size, "Fake GPU"))
SUCCEEDS(cuDeviceTotalMem_v2, (size_t * size), *size = MEMORY)
SUCCEEDS(cuDevicePrimaryCtxRetain, (void **retained), *retained = queued)
SUCCEEDS(cuDevicePrimaryCtxRelease_v2, (void), (void)0)
SUCCEEDS(cuCtxSetCurrent, (void *current), context = current)
SUCCEEDS(cuMemGetInfo_v2, (size_t * available), *available = MEMORY - allocated)
SUCCEEDS(cuMemHostAlloc, (void **address, size_t size), *address = aligned_alloc(256, size))
SUCCEEDS(cuMemFreeHost, (void *address), free(address))
SUCCEEDS(cuMemHostRegister_v2, (void), (void)0)
SUCCEEDS(cuMemHostUnregister, (void), (void)0)
SUCCEEDS(cuStreamCreate, (void **stream), *stream = malloc(1))
SUCCEEDS(cuStreamDestroy_v2, (void *stream), free(stream))
SUCCEEDS(cuStreamWaitEvent, (void), puts("join"))
SUCCEEDS(cuEventCreate, (long **event), *event = malloc(sizeof **event))
SUCCEEDS(cuEventDestroy_v2, (long *event), free(event))
SUCCEEDS(cuEventRecord, (long *event), *event = queued_count)
SUCCEEDS(cuEventElapsedTime, (float *milliseconds), *milliseconds = 1)
SUCCEEDS(cuModuleUnload, (void), (void)0)
SUCCEEDS(cuModuleGetFunction, (const char **function, void *module, const char *name), *function = module ? name : NULL)
SUCCEEDS(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *blocks), *blocks = 2)

int cuDeviceGetAttribute(int *value, int attribute) {
    const char *text = getenv("FAKE_ARCHITECTURE");
    int architecture = text ? atoi(text) : 90;
    *value = attribute == 75 ? architecture / 10 : attribute == 76 ? architecture % 10 : 4;
    return OK;
}

int cuMemAlloc_v2(char **address, size_t size) {
    if (size > MEMORY - allocated)
        return OUT_OF_MEMORY;
    puts("allocate");
    allocated += size;
    size_t *memory = aligned_alloc(256, 256 + size);
    *memory = size;
    *address = (char *)memory + 256;
    return OK;
}

int cuMemFree_v2(char *address) {
    allocated -= *(size_t *)(address - 256);
    free(address - 256);
    return OK;
}

int cuPointerGetAttribute(void) {
    return INVALID_VALUE;
}

int cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t size) {
    return queue(to, from, size);
}

int cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t size) {
    return queue(to, from, size);
}

int cuMemcpyDtoDAsync_v2(void *to, const void *from, size_t size) {
    return queue(to, from, size);
}

int cuMemcpy3DAsync_v2(void) {
    return INVALID_VALUE;
}

int cuMemsetD8Async(void *to, unsigned char value, size_t size) {
    return value ? INVALID_VALUE : queue(to, NULL, size);
}

int cuStreamSynchronize(void) {
    puts("wait");
    return finish();
}

int cuStreamQuery(void) {
    return finish();
}

/* A caller that keeps asking is waiting. */
int cuEventQuery(const long *event) {
    static int questions;
    if (*event > finished_count && ++questions % 100 == 0)
        finish_up_to(*event);
    return *event <= finished_count ? fault : NOT_READY;
}

int cuModuleLoadData(void **module, const char *bytes) {
    const char *kind = memcmp(bytes, "\177ELF", 4) == 0 ? "cubin" : "ptx", *refused = getenv("FAKE_REFUSES");
    if (refused && strcmp(refused, kind) == 0)
        return NO_BINARY;
    printf("load %s\n", kind);
    *module = queued;
    return OK;
}

typedef struct Kernel {
    const char *name;
    unsigned grid[3], block[3], shared_bytes;
    int **parameters;
} Kernel;

typedef struct Launch {
    char text[256];
} Launch;

typedef struct Graph {
    int count;
    Launch nodes[64];
} Graph;

static Launch describe(const Kernel *kernel) {
    Launch launch = {"launch"};
    if (!getenv("FAKE_DETAILS"))
        return launch;
    int numbers[2];
    for (int i = 0; i < 2; i++)
        numbers[i] = (unsigned)*kernel->parameters[i] < 10000 ? *kernel->parameters[i] : -1;
    snprintf(launch.text, sizeof launch.text, "launch %s %u %d %d", kernel->name, kernel->grid[0], numbers[0], numbers[1]);
    return launch;
}

static int run(Launch launch) {
    puts(launch.text);
    fault = getenv("FAKE_FAULT") ? ILLEGAL_ADDRESS : OK;
    return context ? OK : INVALID_VALUE;
}

int cuLaunchKernel(const char *name, unsigned x, unsigned y, unsigned z, unsigned lanes, unsigned workers, unsigned depth,
                   unsigned shared_bytes, void *stream, int **parameters) {
    (void)stream;
    return run(describe(&(Kernel){name, {x, y, z}, {lanes, workers, depth}, shared_bytes, parameters}));
}

/* A graph is its own executable, and must be a chain. */
SUCCEEDS(cuGraphCreate, (Graph * *graph), *graph = calloc(1, sizeof **graph))
SUCCEEDS(cuGraphDestroy, (Graph * graph), free(graph))
SUCCEEDS(cuGraphInstantiate_v2, (Graph * *executable, Graph *graph), *executable = graph; puts("build"))
SUCCEEDS(cuGraphExecDestroy, (void), (void)0)

int cuGraphAddKernelNode(Launch **node, Graph *graph, Launch *const *before, size_t count, const Kernel *kernel) {
    *node = &graph->nodes[graph->count];
    **node = describe(kernel);
    return (graph->count++ ? count == 1 && before[0] == *node - 1 : count == 0) ? OK : INVALID_VALUE;
}

int cuGraphExecKernelNodeSetParams(const Graph *graph, Launch *node, const Kernel *kernel) {
    *node = describe(kernel);
    return node >= graph->nodes && node < graph->nodes + graph->count ? OK : INVALID_VALUE;
}

int cuGraphLaunch(const Graph *graph) {
    int result = OK;
    puts("graph");
    for (int i = 0; i < graph->count; i++)
        result |= run(graph->nodes[i]);
    return result;
}
