/* One routine takes pointers to a lane's locals, a gang's arrays, constants and device data, in any mix. */
#include "../parts/compare.h"

enum { N = 40, WIDTH = 6 };

typedef struct {
    double *elements;
    int count;
} Span;

static void add_scaled(int n, double *to, const double *from, double scale) {
    for (int k = 0; k < n; k++)
        to[k] += scale * from[k];
}

static double *larger(double *a, double *b) {
    return *a > *b ? a : b;
}

static void advance(double **cursor, int *steps) {
    ++*cursor;
    ++*steps;
}

static double sum_of(Span span) {
    double sum = 0;
    add_scaled(1, &sum, span.elements, 1);
    add_scaled(1, &sum, span.elements + span.count - 1, 1);
    return sum;
}

static void mix(double rows[N][WIDTH], int on_device) {
    static const double steps[WIDTH] = {1, 2, 3, 4, 5, 6};
#pragma acc parallel loop gang copy(rows[0:N]) if (on_device)
    for (int block = 0; block < N; block += 10) {
        double of_gang[WIDTH] = {block};
        add_scaled(WIDTH, of_gang, steps, 1);
#pragma acc loop vector
        for (int i = block; i < block + 10; i++) {
            double of_lane[WIDTH] = {i};
            add_scaled(WIDTH, of_lane, of_gang, 2);
            add_scaled(WIDTH, of_lane, rows[i], 3);
            add_scaled(WIDTH, rows[i], of_lane, 0.5);
            *larger(&of_lane[1], &rows[i][2]) += 1000;
            double *cursor = of_lane;
            int moved = 0;
            advance(&cursor, &moved);
            rows[i][moved] += *cursor + sum_of((Span){of_lane, WIDTH}) + sum_of((Span){rows[i] + 2, 3});
        }
    }
}

#pragma acc routine vector
static void count_into(int n, int *total, int *marks) {
    int sum = 0;
#pragma acc loop vector reduction(+ : sum)
    for (int k = 0; k < n; k++)
        sum += marks[k] = k;
    *total += sum;
}

static void locals_passed_to_a_vector_routine(void) {
    int out[N];
#pragma acc parallel loop gang worker num_workers(2) copyout(out)
    for (int i = 0; i < N; i++) {
        int total = i, marks[N];
        count_into(i + 1, &total, marks);
        out[i] = total + marks[i];
    }
    EACH(i, N)
        CHECK_EQUAL(2 * i + i * (i + 1) / 2, out[i]);
}

int main(void) {
    double got[N][WIDTH], want[N][WIDTH];
    EACH(n, N * WIDTH)
        got[n / WIDTH][n % WIDTH] = want[n / WIDTH][n % WIDTH] = SAMPLE(n);
    mix(got, 1);
    mix(want, 0);
    EACH(n, N * WIDTH)
        CHECK_EQUAL(want[n / WIDTH][n % WIDTH], got[n / WIDTH][n % WIDTH]);
    locals_passed_to_a_vector_routine();
}
