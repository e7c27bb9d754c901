/* printf in a region formats as the host does, prints once for each call, and keeps its place in the host's output. */
// refused-by-mncore: no input or output
// expect-output: before
// expect-output: -5 4294967291 ff 0777 -9000000000 18446744073709551615 8 -3 251
// expect-output: 0.100000 1.0000000000000002 1.500e+300 0.25 inf
// expect-output: [  7] [7  ] [+007] [   3.14] [x] 100%
// expect-output: literal, local, dev, data
// expect-output: between
// expect-output: gang
// expect-output: gang
// expect-output: lane 33 of row 1
// expect-output: routine 4
// expect-output: after
#include "../parts/compare.h"

#include <math.h>

static void formats(int five) {
    char text[] = "data";
#pragma acc serial
    {
        char local[] = "local";
        printf("%d %u %x %#o %lld %llu %zu %hd %hhu\n", -five, -five, 255, 511, -9000000000LL, ~0ULL, sizeof(long),
               (short)-3, (unsigned char)-five);
        printf("%f %.17g %.3e %g %f\n", 0.1, 1 + 0x1p-52, 1.5e300, 0.25F, INFINITY);
        printf("[%3d] [%-3d] [%+04d] [%*.*f] [%c] 100%%\n", 7, 7, 7, five + 2, 2, 3.14159, 'x');
        printf("%s, %s, ", "literal", local);
        printf("%.3s, %s\n", five ? "device" : "host", text);
    }
}

static void levels(void) {
#pragma acc parallel loop gang vector_length(64)
    for (int row = 0; row < 2; row++) {
        printf("gang\n");
#pragma acc loop vector
        for (int lane = 0; lane < 50; lane++)
            if (lane < row - 1)
                printf("never\n");
    }
#pragma acc parallel loop collapse(2)
    for (int row = 0; row < 2; row++)
        for (int lane = 0; lane < 50; lane++)
            if (row == 1 && lane == 33)
                printf("lane %d of row %d\n", lane, row);
}

static void report(int value) {
    printf("routine %d\n", value);
}

static void arguments_are_evaluated_once(void) {
    int value = 4;
#pragma acc serial copy(value) async
    report(value++);
#pragma acc wait
    CHECK_EQUAL(5, value);
}

int main(void) {
    printf("before\n");
    formats(5);
    printf("between\n");
    levels();
    arguments_are_evaluated_once();
    printf("after\n");
}
