/* A member that lies outside what is mapped of its struct must stop the program, not be read from nowhere. */
// targets: cuda opencl pezy mncore
// no-launches
// expect-failure: partly present
#include <openacc.h>

static struct {
    double values[8], scale;
} scaled;

int main(void) {
    acc_copyin(scaled.values, sizeof scaled.values);
#pragma acc serial
    scaled.values[0] = scaled.scale;
}
