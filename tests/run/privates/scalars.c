/* Private and firstprivate scalars belong to the level of their clause, and never change the original. */
#include "../parts/compare.h"

enum { X = 5, Y = 6, Z = 40 };

static void at_each_level(void) {
    int of_gang = -1, of_worker = -2, of_lane = -3, out[X][Y][Z];
#pragma acc parallel loop gang num_workers(3) private(of_gang) copyout(out)
    for (int i = 0; i < X; i++) {
        of_gang = i * Y;
#pragma acc loop worker private(of_worker)
        for (int j = 0; j < Y; j++) {
            of_worker = (of_gang + j) * Z;
#pragma acc loop vector private(of_lane)
            for (int k = 0; k < Z; k++) {
                of_lane = of_worker + k;
                out[i][j][k] = of_lane;
            }
        }
    }
    EACH(n, X * Y * Z)
        CHECK_EQUAL(n, out[n / Z / Y][n / Z % Y][n % Z]);
    CHECK(of_gang == -1 && of_worker == -2 && of_lane == -3);
}

static void hiding_an_outer_private(void) {
    int value = 0, out[X][Z];
#pragma acc parallel loop gang private(value) copyout(out)
    for (int i = 0; i < X; i++) {
        value = i;
#pragma acc loop vector private(value)
        for (int k = 1; k < Z; k++) {
            value = 100 + k;
            out[i][k] = value;
        }
        out[i][0] = value;
    }
    EACH(i, X)
        EACH(k, Z)
            CHECK_EQUAL(k ? 100 + k : i, out[i][k]);
}

static void first_values_of_all_kinds(void) {
    char letter = 'a';
    float ratio = 0.5F;
    _Bool flag = 1;
    const unsigned long long wide = 1ULL << 40;
    struct {
        short low;
        double high[2];
    } pair = {3, {4, 5}};
    double out[Z];
#pragma acc parallel num_gangs(3) firstprivate(letter, ratio, pair) copyout(out)
    {
        letter++;
        ratio *= 3;
        pair.high[1] += pair.low;
#pragma acc loop
        for (int k = 0; k < Z; k++)
            out[k] = letter + ratio + pair.high[1] + flag + (double)(wide + k);
    }
    EACH(k, Z)
        CHECK_EQUAL('b' + 1.5 + 8 + 1 + (double)(wide + k), out[k]);
    CHECK(letter == 'a' && ratio == 0.5F && pair.high[1] == 5);
}

static void taken_from_the_host_although_present(void) {
    int value = 1, seen = 0;
#pragma acc data copyin(value)
    {
        value = 2;
#pragma acc serial firstprivate(value) copyout(seen)
        seen = value;
    }
    CHECK_EQUAL(2, seen);
}

int main(void) {
    at_each_level();
    hiding_an_outer_private();
    first_values_of_all_kinds();
    taken_from_the_host_although_present();
}
