/* A module as the first version of accc-pzcl laid it out, for run_kernel.c. It includes no header, since they change.
 */
typedef struct OldPezyPort {
    int first_pe, pe_count;
    void (*barrier)(const void *site, int level, int flushes);
} OldPezyPort;

static struct {
    unsigned long ranges[6];
    void *bad_access, *after_atomic;
    const int *thread;
    const void *simt;
    const OldPezyPort *pezy;
    volatile long neighbours[2]; /* No part of the port. */
} port = {.neighbours = {1, 2}};

typedef struct OldSite {
    const char *name, *file;
    int line;
} OldSite;

static void add_three(void *const *arguments) {
    enum { WHOLE_CHIP = 5 };
    static const OldSite site = {"flush", "old.pzc", 1};
    (*(long **)arguments[0])[*port.thread] += port.neighbours[0] + port.neighbours[1];
    port.pezy->barrier(&site, WHOLE_CHIP, 1);
}

static const int parameters[][2] = {{sizeof(long *), 1}, {sizeof(long), 0}};

static const struct {
    const char *name;
    void (*call)(void *const *arguments);
    int parameter_count;
    const void *parameters;
    int max_threads;
} kernel = {"add_three", add_three, 2, parameters, 0};

const struct {
    int version;
    const char *machine;
    void *port;
    int kernel_count;
    const void *kernels, *shared_start, *shared_end;
    long neighbours[2];
} accc_sim_module = {1, "pezy", &port, 1, &kernel, 0, 0, {1, 1000}};
