/* Sizes that are no power of two, or more than a device has, change no result. */
#include "../parts/compare.h"

enum { X = 4, Y = 6, Z = 75 };

#define CHECK_SIZES(...)                                         \
    do {                                                         \
        int visits[X][Y][Z] = {{{0}}}, sum = 0;                  \
        ACC(parallel loop gang reduction(+ : sum) __VA_ARGS__)   \
        for (int i = 0; i < X; i++) {                            \
            ACC(loop worker reduction(+ : sum))                  \
            for (int j = 0; j < Y; j++) {                        \
                ACC(loop vector reduction(+ : sum))              \
                for (int k = 0; k < Z; k++)                      \
                    sum += ++visits[i][j][k] * k;                \
            }                                                    \
        }                                                        \
        CHECK_EQUAL(X * Y * Z * (Z - 1) / 2, sum);               \
        EACH(n, X * Y * Z)                                       \
            CHECK_EQUAL(1, visits[n / Z / Y][n / Z % Y][n % Z]); \
    } while (0)

static void known_at_run_time(long gangs, short workers, unsigned lanes) {
    CHECK_SIZES(num_gangs(gangs) num_workers(workers) vector_length(lanes));
}

static void known_at_compile_time(void) {
    CHECK_SIZES(num_gangs(3) num_workers(5) vector_length(7));
    CHECK_SIZES(num_workers(2) vector_length(96));
    CHECK_SIZES(num_gangs(1) num_workers(1) vector_length(1));
}

static void evaluated_once(void) {
    int gangs = 1, lanes = 32;
    CHECK_SIZES(num_gangs(++gangs) vector_length(lanes++));
    CHECK_EQUAL(2, gangs);
    CHECK_EQUAL(33, lanes);
}

int main(void) {
    known_at_run_time(1, 7, 1);
    known_at_run_time(3, 3, 33);
    known_at_run_time(50, 2, 16);
    known_at_run_time(2, 1, 1000);
    known_at_run_time(2, 64, 4096);
    known_at_compile_time();
    evaluated_once();
}
