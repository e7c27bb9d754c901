/* Builds CUDA as accc does, and runs it on the SIMT machine. Arguments: the kernels, the compiler, the headers. */
#include "simulators/simt/simt.h"
#include "backends/cuda/build.h"
#include "check.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/process.h"
#include "frontend/driver/support/workspace.h"

#include <string.h>

enum { WORDS = 1024 };

typedef struct Builder {
    Toolchain toolchain;
    Workspace *workspace;
    Buffer code;
} Builder;

typedef struct Device {
    SimMemory *memory;
    SimProgram program;
    uint64_t seed, *words;
    SimError error;
} Device;

static const char *temporary_path(Toolchain *toolchain, const char *name) {
    return workspace_path(((Builder *)toolchain)->workspace, name);
}

static bool write_file(Toolchain *toolchain, const char *path, const char *bytes, size_t size) {
    return file_write(toolchain->diagnostics, path, bytes, size);
}

static bool run_command(Toolchain *toolchain, StringList command) {
    return process_run(toolchain->diagnostics, command, (Redirections){0}) == 0;
}

static BlobList build(Builder *builder) {
    BlobList blobs = {0};
    CHECK(cuda_build(&builder->toolchain, builder->code.bytes, &blobs));
    CHECK(strcmp(blobs.items[blobs.count - 1].format, "simt") == 0);
    return blobs;
}

static Device open_device(const Blob *blob) {
    Device device = {.seed = 1};
    device.memory = sim_memory_create(&device.error);
    CHECK(device.memory && simt_load(&device.program, blob->bytes, blob->size, &device.error));
    device.words = sim_memory_allocate(device.memory, WORDS * sizeof *device.words);
    return device;
}

static void close_device(Device *device) {
    sim_program_unload(&device->program);
    sim_memory_destroy(device->memory);
}

static bool launch(Device *device, const char *kernel, SimtShape shape, uint64_t number) {
    SimCall call = {.memory = device->memory,
                    .program = &device->program,
                    .kernel = sim_program_find_kernel(&device->program, kernel),
                    .arguments = (void *[]){&device->words, &number},
                    .seed = &device->seed};
    CHECK(call.kernel);
    return simt_launch(&call, shape, &device->error);
}

static void run(Device *device, const char *kernel, SimtShape shape, uint64_t number) {
    memset(device->words, 0, WORDS * sizeof *device->words);
    bool succeeded = launch(device, kernel, shape, number);
    if (!succeeded)
        fprintf(stderr, "%s: %s\n", kernel, device->error.text);
    CHECK(succeeded);
}

static void check_fails(Device *device, const char *kernel, SimtShape shape, uint64_t number, const char *message) {
    CHECK(!launch(device, kernel, shape, number));
    printf("%s: %s\n", kernel, device->error.text);
    CHECK(strstr(device->error.text, message));
}

static void check_results(Device *device) {
    run(device, "identify", (SimtShape){5, 7, 9}, 0);
    for (int i = 0; i < 5 * 63; i++)
        CHECK(device->words[i] == 5000000ULL + i / 63 * 10000 + i % 63 / 7 * 100 + i % 7);

    for (int width = 8; width <= 32; width *= 2) {
        int threads = 64 + width; /* The last warp may be partly filled. */
        run(device, "shuffle_sums", (SimtShape){2, width, threads / width}, width);
        for (int i = 0; i < threads; i++)
            CHECK(device->words[i] == (uint64_t)(i / width * width * width + width * (width - 1) / 2));
    }

    run(device, "broadcast", (SimtShape){3, 1024, 1}, true);
    CHECK_EQUAL(0, device->words[0]);

    double half_count;
    run(device, "take_turns", (SimtShape){1, 100, 1}, 0);
    memcpy(&half_count, &device->words[4], sizeof half_count);
    CHECK(device->words[1] == 100 && device->words[2] == 100 && half_count == 50);

    run(device, "recurse", (SimtShape){1, 1, 1}, 500);
    CHECK_EQUAL(500, device->words[0]);
}

static void check_missing_barrier_shows(Device *device) {
    run(device, "broadcast", (SimtShape){1, 32, 1}, false);
    CHECK(device->words[0] > 0);
    device->seed = 0;
    run(device, "broadcast", (SimtShape){1, 32, 1}, false);
    CHECK_EQUAL(0, device->words[0]);
}

static void check_reports(Device *device, const Device *other) {
    const SimtShape one = {1, 1, 1}, block = {1, 64, 1};
    uint64_t on_host = 0;
    check_fails(device, "return_early", block, 0, "56 wait in __syncthreads() at <device code>:");
    check_fails(device, "split_barrier", block, 0, "reached a divergent barrier");
    check_fails(device, "split_warp", block, UINT32_MAX, "lanes 0x0000ffff of warp 0 wait for lanes 0xffff0000");
    check_fails(device, "split_warp", block, 0xff, "lacks its own lane");
    check_fails(device, "follow", one, (uintptr_t)&on_host, "thread (0, 0) of block 0 read address");
    check_fails(device, "follow", one, (uintptr_t)other->words, "not in this device's memory");
    check_fails(device, "follow", one, (uintptr_t)device->words + 4, "not aligned to 8 bytes");
    check_fails(device, "follow", one, 8, "null pointer");
    memset(device->words, SIM_FRESH_BYTE, sizeof *device->words);
    check_fails(device, "follow", one, 0, "never set");
    check_fails(device, "recurse", one, 1 << 30, "overflowed its stack");
#ifdef __x86_64__
    check_fails(device, "divide", one, 0, "by zero");
#endif
    check_fails(device, "identify", (SimtShape){1, 65, 1}, 0, "takes 1 to 64 threads");
    check_fails(device, "identify", (SimtShape){INT64_C(1) << 31, 1, 1}, 0, "a grid of 2147483648 blocks");
}

static void *check_results_often(void *device) {
    for (int i = 0; i < 20; i++)
        check_results(device);
    return NULL;
}

static void check_machine(const Blob *blob) {
    Device device = open_device(blob), other = open_device(blob);
    CHECK(device.program.module != other.program.module);
    check_reports(&device, &other);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, check_results_often, &other) == 0);
    check_results_often(&device);
    pthread_join(thread, NULL);
    check_missing_barrier_shows(&device);
    close_device(&device);
    close_device(&other);
}

static void check_builds_agree(BlobList first, BlobList second) {
    CHECK_EQUAL(first.count, second.count);
    LIST_FOR (blob, first) {
        CHECK(blob.size > 0 && blob.size == second.items[blob_index].size);
        CHECK(memcmp(blob.bytes, second.items[blob_index].bytes, blob.size) == 0);
    }
}

static int build_and_check(Workspace *workspace, void *state) {
    Builder *builder = state;
    builder->workspace = workspace;
    BlobList blobs = build(builder);
    check_machine(&blobs.items[blobs.count - 1]);
    CHECK(strcmp(blobs.items[blobs.count - 2].format, cuda_tools_are_installed() ? "ptx" : "cuda-source") == 0);

    builder->toolchain.debug = true;
    check_builds_agree(build(builder), build(builder));
    return 0;
}

int main(int argc, char **argv) {
    CHECK_EQUAL(4, argc);
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    Builder builder = {.toolchain = {.arena = &arena,
                                     .diagnostics = &diagnostics,
                                     .source_path = argv[1],
                                     .include_dir = argv[3],
                                     .temporary_path = temporary_path,
                                     .write_file = write_file,
                                     .run = run_command},
                       .code = buffer_new(&arena)};
    LIST_PUSH(&arena, builder.toolchain.host_compiler, argv[2]);
    CHECK(file_read(&diagnostics, argv[1], &builder.code));
    int status = workspace_run(&diagnostics, build_and_check, &builder);
    arena_free(&arena);
    return status;
}
