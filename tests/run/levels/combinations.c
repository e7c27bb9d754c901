/* However gang, worker and vector are spread over a nest, or left out, each point is visited once. */
#include "../parts/compare.h"

enum { X = 5, Y = 7, Z = 37 };

#define CHECK_NEST(outer, middle, inner)                                    \
    do {                                                                    \
        int planes[X] = {0}, rows[X][Y] = {{0}}, points[X][Y][Z] = {{{0}}}; \
        ACC(parallel loop outer)                                            \
        for (int i = 0; i < X; i++) {                                       \
            if (COUNT_PLANES)                                               \
                planes[i]++;                                                \
            ACC(loop middle)                                                \
            for (int j = 0; j < Y; j++) {                                   \
                ACC(loop inner)                                             \
                for (int k = 0; k < Z; k++)                                 \
                    points[i][j][k]++;                                      \
                rows[i][j]++;                                               \
            }                                                               \
        }                                                                   \
        check_visits(COUNT_PLANES, planes, rows, points);                   \
    } while (0)

static void check_visits(int plane_visits, int planes[X], int rows[X][Y], int points[X][Y][Z]) {
    EACH(i, X) {
        CHECK_EQUAL(plane_visits, planes[i]);
        EACH(j, Y) {
            CHECK_EQUAL(1, rows[i][j]);
            EACH(k, Z)
                CHECK_EQUAL(1, points[i][j][k]);
        }
    }
}

static void explicit_levels(void) {
    enum { COUNT_PLANES = 1 };
    CHECK_NEST(gang, worker, vector);
    CHECK_NEST(gang worker, vector, seq);
    CHECK_NEST(gang, seq, worker vector);
    CHECK_NEST(gang worker vector, seq, seq);
    CHECK_NEST(gang, worker, seq);
    CHECK_NEST(gang, seq, vector);
    CHECK_NEST(worker num_gangs(1), seq, vector);
}

static void levels_left_to_the_compiler(void) {
    enum { COUNT_PLANES = 1 };
    CHECK_NEST(independent, independent, independent);
    CHECK_NEST(independent, independent, vector);
    CHECK_NEST(gang, vector, independent);
    CHECK_NEST(vector num_gangs(3), independent, auto);
    CHECK_NEST(independent, worker, independent);
}

/* Code outside the gang loop runs in every gang, so it must not count. */
static void gangs_further_in(void) {
    enum { COUNT_PLANES = 0 };
    CHECK_NEST(seq, gang, vector);
    CHECK_NEST(seq, independent, independent);
}

int main(void) {
    explicit_levels();
    levels_left_to_the_compiler();
    gangs_further_in();
}
