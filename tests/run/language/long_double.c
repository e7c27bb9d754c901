/* long double keeps the host's layout on every target, and has at least the precision of double. A target that has
 * no more than that says so in a warning. */
// options: -Wno-error
#include "../parts/compare.h"

#include <complex.h>
#include <math.h>

enum { N = 90 };

static void in_arrays_and_structs(long double scale) {
    long double values[N];
    struct {
        char before;
        long double value;
        char after;
    } cells[N];
    EACH(i, N)
        values[i] = SAMPLE(i) / 8.0L;
#pragma acc parallel loop copyout(cells)
    for (int i = 0; i < N; i++) {
        values[i] *= scale;
        cells[i].value = fabsl(values[i]++) + sqrtl(4.0L * i * i);
        cells[i].after = (char)sizeof cells[i];
    }
    EACH(i, N) {
        CHECK_EQUAL(SAMPLE(i) / 8.0L * scale + 1, values[i]);
        CHECK_EQUAL(fabsl(values[i] - 1) + 2 * i, cells[i].value);
        CHECK_EQUAL(sizeof cells[i], cells[i].after);
    }
}

static void special_values(void) {
    long double values[] = {0, INFINITY, NAN, 0x1p-1040L, 0x1p1000L};
#pragma acc parallel loop
    for (int i = 0; i < 5; i++)
        values[i] = -values[i];
    CHECK(values[0] == 0 && signbit(values[0]));
    CHECK(values[1] == -INFINITY && isnan(values[2]));
    CHECK(values[3] == -0x1p-1040L && values[4] == -0x1p1000L);
}

static void reductions(void) {
    long double sum = 0.5L, most = -1000, product = 1, bins[2] = {0, 1};
    long double complex wave = I;
#pragma acc parallel loop reduction(+ : sum, bins, wave) reduction(max : most) reduction(* : product)
    for (int i = 0; i < N; i++) {
        sum += i / 3.0L;
        most = fmaxl(most, -1.0L - i);
        product *= i % 30 ? 1 : 2;
        bins[i % 2]++;
        wave += 1 + 2 * I;
    }
    CHECK_CLOSE(0.5L + N * (N - 1) / 6.0L, sum, 1e-14);
    CHECK_EQUAL(-1, most);
    CHECK_EQUAL(8, product);
    CHECK_EQUAL(N / 2 + 1, bins[1]);
    CHECK_EQUAL(N + (2 * N + 1) * I, wave);
}

int main(void) {
    in_arrays_and_structs(-1.5L);
    special_values();
    reductions();
}
