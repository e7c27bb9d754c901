/* The cost of a mapping as the present table grows, beside that of malloc, memcpy and free for the same blocks.
 *     mappings [MOST_MAPPINGS] */
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BLOCK_LENGTH = 8, STRIDE = 7919 };

typedef double Block[BLOCK_LENGTH];

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Visits every block once, in an order that is far from that of their addresses. */
static long scattered(long i, long count) {
    return i * STRIDE % count;
}

static double time_baseline(Block *blocks, long count) {
    void **copies = malloc(count * sizeof *copies);
    double start = cpu_seconds();
    for (long i = 0; i < count; i++)
        copies[i] = memcpy(malloc(sizeof(Block)), blocks[scattered(i, count)], sizeof(Block));
    for (long i = 0; i < count; i++) {
        memcpy(blocks[scattered(i, count)], copies[i], sizeof(Block));
        free(copies[i]);
    }
    double seconds = cpu_seconds() - start;
    free(copies);
    return seconds;
}

static double time_mappings(Block *blocks, long count) {
    double start = cpu_seconds();
    for (long i = 0; i < count; i++)
        acc_copyin(blocks[scattered(i, count)], sizeof(Block));
    double *last = blocks[count - 1];
#pragma acc parallel loop present(last[:BLOCK_LENGTH])
    for (int k = 0; k < BLOCK_LENGTH; k++)
        last[k] += 1;
    for (long i = 0; i < count; i++)
        acc_copyout(blocks[scattered(i, count)], sizeof(Block));
    return cpu_seconds() - start;
}

int main(int argc, char **argv) {
    long most = argc > 1 ? atol(argv[1]) : 1000;
    printf("%10s %22s %22s\n", "mappings", "CPU microseconds each", "malloc and memcpy");
    for (long count = 100; count <= most; count *= 10) {
        Block *blocks = calloc(count, sizeof *blocks);
        time_mappings(blocks, 1); /* Starts the device and loads the kernel. */
        double baseline = time_baseline(blocks, count), seconds = time_mappings(blocks, count);
        if (blocks[count - 1][0] != 1 || blocks[1][0] != 0) {
            puts("wrong answer");
            return 1;
        }
        printf("%10ld %22.2f %22.2f\n", count, 1e6 * seconds / count, 1e6 * baseline / count);
        free(blocks);
    }
    return 0;
}
