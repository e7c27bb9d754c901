/* Reductions on whole arrays, sections and elements, which leave the rest of the array alone. */
#include "../parts/compare.h"

enum { N = 200, BINS = 10 };

static void whole_arrays(void) {
    int counts[BINS] = {1, 2};
    double most[2][5] = {{0}};
#pragma acc parallel loop reduction(+ : counts) reduction(max : most)
    for (int i = 0; i < N; i++) {
        counts[i % BINS]++;
        if (i > most[i % 2][i % 5])
            most[i % 2][i % 5] = i;
    }
    EACH(bin, BINS) {
        CHECK_EQUAL(N / BINS + (bin < 2 ? bin + 1 : 0), counts[bin]);
        CHECK_EQUAL(N - BINS + bin, most[bin % 2][bin % 5]);
    }
}

static void section_of_a_pointer(long *counts, int first, int length) {
    EACH(bin, N)
        counts[bin] = -bin;
#pragma acc parallel loop reduction(+ : counts[first : length])
    for (int i = 0; i < 3 * length; i++)
        counts[first + i % length] += 2;
    EACH(bin, N)
        CHECK_EQUAL(-bin + (bin >= first && bin < first + length ? 6 : 0), counts[bin]);
}

static void single_elements(int place) {
    unsigned values[4] = {1, 2, 3, 4};
#pragma acc parallel loop reduction(* : values[place])
    for (int i = 0; i < N; i++)
        values[place] *= i % 50 ? 1 : 3;
    EACH(k, 4)
        CHECK_EQUAL((k + 1) * (k == place ? 81 : 1), values[k]);
}

static void local_array_in_an_inner_loop(void) {
    float forces[7][3];
#pragma acc parallel loop copyout(forces)
    for (int i = 0; i < 7; i++) {
        float force[3] = {1, 2, 3};
#pragma acc loop reduction(+ : force[0 : 3])
        for (int j = 0; j < N; j++)
            for (int axis = 0; axis < 3; axis++)
                force[axis] += (float)(i * axis);
        for (int axis = 0; axis < 3; axis++)
            forces[i][axis] = force[axis];
    }
    EACH(i, 7)
        EACH(axis, 3)
            CHECK_EQUAL(axis + 1 + N * i * axis, forces[i][axis]);
}

static void nested_and_already_present(void) {
    short counts[BINS] = {0};
#pragma acc data copy(counts)
    for (int pass = 0; pass < 2; pass++) {
#pragma acc parallel loop gang num_workers(2) reduction(+ : counts[2 : 5])
        for (int i = 0; i < 6; i++)
#pragma acc loop worker vector reduction(+ : counts[2 : 5])
            for (int j = 0; j < N; j++)
                counts[2 + j % 5]++;
    }
    EACH(bin, BINS)
        CHECK_EQUAL(bin >= 2 && bin < 7 ? 2 * 6 * N / 5 : 0, counts[bin]);
}

int main(void) {
    long counts[N];
    whole_arrays();
    section_of_a_pointer(counts, 3, 4);
    section_of_a_pointer(counts, 20, 150);
    single_elements(2);
    local_array_in_an_inner_loop();
    nested_and_already_present();
}
