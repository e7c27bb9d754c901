/* A reduction on a struct reduces each member in its own type. */
#include "../parts/compare.h"

enum { N = 150 };

typedef struct {
    char flag;
    double weight;
    short count;
} Tally;

typedef struct {
    float x, y;
} Point;

static void mixed_members(void) {
    Tally tally = {1, 0.5, 2};
    Point corner = {1e9F, -70};
#pragma acc parallel loop reduction(+ : tally) reduction(min : corner)
    for (int i = 0; i < N; i++) {
        tally.flag += i == 99;
        tally.weight += i;
        tally.count++;
        corner.x = SAMPLE(i) + 60 < corner.x ? SAMPLE(i) + 60 : corner.x;
        corner.y = SAMPLE(i) < corner.y ? SAMPLE(i) : corner.y;
    }
    CHECK_EQUAL(2, tally.flag);
    CHECK_EQUAL(0.5 + N * (N - 1) / 2, tally.weight);
    CHECK_EQUAL(2 + N, tally.count);
    CHECK_EQUAL(10, corner.x);
    CHECK_EQUAL(-70, corner.y);
}

static void array_of_structs(void) {
    Point sums[3] = {{0, 0}};
#pragma acc parallel loop reduction(+ : sums)
    for (int i = 0; i < N; i++) {
        sums[i % 3].x += 1;
        sums[i % 3].y += (float)(i % 3);
    }
    EACH(k, 3) {
        CHECK_EQUAL(N / 3, sums[k].x);
        CHECK_EQUAL(N / 3 * k, sums[k].y);
    }
}

static void in_an_inner_loop(void) {
    Point sums[5];
#pragma acc parallel loop gang copyout(sums)
    for (int row = 0; row < 5; row++) {
        Point sum = {(float)row, 0};
#pragma acc loop worker vector reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum = (Point){sum.x + 1, sum.y + (float)row};
        sums[row] = sum;
    }
    EACH(row, 5) {
        CHECK_EQUAL(row + N, sums[row].x);
        CHECK_EQUAL(row * N, sums[row].y);
    }
}

int main(void) {
    mixed_members();
    array_of_structs();
    in_an_inner_loop();
}
