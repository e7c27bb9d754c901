/* The clauses after device_type apply to that type alone, and replace the default ones. */
#include "../parts/compare.h"

#include <openacc.h>

static void gang_counts(void) {
    int gangs = 0;
#pragma acc parallel reduction(+ : gangs) num_gangs(2) device_type(nvidia) num_gangs(3) dtype(radeon) num_gangs(4)
    gangs++;
    CHECK_EQUAL(acc_get_device_type() == acc_device_nvidia ? 3 : 2, gangs);

    gangs = 0;
#pragma acc parallel reduction(+ : gangs) num_gangs(2) device_type(*) num_gangs(5) device_type(radeon) num_gangs(4)
    gangs++;
    CHECK_EQUAL(5, gangs);

    int many = gangs + 1;
    gangs = 0;
#pragma acc parallel reduction(+ : gangs) num_gangs(2) device_type(MN_Core2) num_gangs(many)
    gangs++;
    CHECK_EQUAL(acc_get_device_type() == acc_device_mncore ? 6 : 2, gangs);
}

static void loop_clauses(void) {
    int visits[9][40] = {{0}};
#pragma acc parallel loop device_type(nvidia, radeon) gang vector collapse(2) device_type(*) gang
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 40; j++)
            visits[i][j]++;
    /* Each element needs the one before it, so the clauses for the other device would be wrong here. */
#pragma acc parallel loop gang
    for (int i = 0; i < 9; i++)
#pragma acc loop device_type(radeon) vector device_type(*) seq
        for (int j = 1; j < 40; j++)
            visits[i][j] += visits[i][j - 1];
    EACH(i, 9)
        EACH(j, 40)
            CHECK_EQUAL(j + 1, visits[i][j]);
}

int main(void) {
    gang_counts();
    loop_clauses();
}
