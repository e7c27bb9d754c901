/* Each size sends a nest to another version of its kernel: a thread, a warp or a gang for each outer iteration. */
#include "check.h"

#include <stdlib.h>

static void pairs(int targets, int sources) {
    int *x = malloc((targets + sources) * sizeof *x), *near = calloc(targets, sizeof *near), wrong = 0;
    for (int i = 0; i < targets + sources; i++)
        x[i] = i * 7 % 101;
#pragma acc parallel loop copyin(x[:targets + sources]) copy(near[:targets])
    for (int i = 0; i < targets; i++) {
        int sum = i, farthest = -1;
#pragma acc loop reduction(+ : sum) reduction(max : farthest)
        for (int j = 0; j < sources; j++) {
            int distance = x[j] - x[i];
            if (distance > 0)
                sum += distance;
            farthest = distance > farthest ? distance : farthest;
        }
        near[i] += sum * 2 + farthest;
    }
    for (int i = 0; i < targets; i++) {
        int sum = i, farthest = -1;
        for (int j = 0; j < sources; j++) {
            sum += x[j] > x[i] ? x[j] - x[i] : 0;
            farthest = x[j] - x[i] > farthest ? x[j] - x[i] : farthest;
        }
        wrong += near[i] != sum * 2 + farthest;
    }
    CHECK_EQUAL(0, wrong);
    free(x);
    free(near);
}

/* Neighbouring sums read neighbouring elements, and each starts with a store. */
static void columns(int width, int height) {
    int *a = malloc(width * height * sizeof *a), *sums = malloc(width * sizeof *sums), wrong = 0, positive = 0;
    for (int at = 0; at < width * height; at++)
        a[at] = at % 17 - 8;
    for (int i = 0; i < width; i++)
        sums[i] = i;
#pragma acc parallel loop copyin(a[:width * height]) copy(sums[:width]) reduction(+ : positive)
    for (int i = 0; i < width; i++) {
        sums[i] *= 2;
        int sum = sums[i];
#pragma acc loop reduction(+ : sum, positive)
        for (int j = 0; j < height; j++) {
            if (a[j * width + i] <= 0)
                continue;
            sum += a[j * width + i] * a[j];
            positive++;
        }
        sums[i] = sum;
    }
    for (int i = 0; i < width; i++) {
        int sum = 2 * i;
        for (int j = 0; j < height; j++) {
            sum += a[j * width + i] > 0 ? a[j * width + i] * a[j] : 0;
            positive -= a[j * width + i] > 0;
        }
        wrong += sums[i] != sum;
    }
    CHECK_EQUAL(0, wrong);
    CHECK_EQUAL(0, positive);
    free(a);
    free(sums);
}

static void triangle(int n) {
    int *count = calloc(n, sizeof *count), wrong = 0;
    long total = 0;
#pragma acc parallel loop copy(count[:n]) reduction(+ : total)
    for (int i = 0; i < n; i++) {
        int own = 0;
#pragma acc loop reduction(+ : own, total)
        for (int j = i; j > 0; j -= 2) {
            own += j;
            total++;
        }
        count[i] = own;
    }
    for (int i = 0; i < n; i++)
        wrong += count[i] != (i + 1) / 2 * (i / 2 + 1);
    CHECK_EQUAL(0, wrong);
    CHECK_EQUAL((long)(n / 2) * ((n + 1) / 2), total);
    free(count);
}

#define TERM(l, j, i) ((l) + 2 * (i) + point)

static void deep_conditional_sum(int outer, int inner) {
    int sums[3], wrong = 0;
#pragma acc parallel loop copyout(sums)
    for (int point = 0; point < 3; point++) {
        int sum = 0;
#pragma acc loop reduction(+ : sum)
        for (int l = 2; l < outer; l++) {
#pragma acc loop collapse(2) reduction(+ : sum)
            for (int j = 0; j < inner; j++)
                for (int i = 0; i < inner; i++) {
                    int merged = i + j;
                    if (merged % 3 == point) {
                        int weight = merged + 1;
                        weight += l;
                        if (l != j)
                            sum += weight * TERM(l, j, i);
                    }
                }
#pragma acc loop reduction(+ : sum)
            for (int j = 0; j < inner; j++)
                sum--;
        }
        sums[point] = sum + (outer > 2 ? outer - 2 : 0) * inner;
    }
    for (int point = 0; point < 3; point++) {
        int sum = 0;
        for (int l = 2; l < outer; l++)
            for (int j = 0; j < inner; j++)
                for (int i = 0; i < inner; i++)
                    sum += (i + j) % 3 == point && l != j ? (i + j + 1 + l) * TERM(l, j, i) : 0;
        wrong += sums[point] != sum;
    }
    CHECK_EQUAL(0, wrong);
}

int main(void) {
    pairs(3, 0);
    pairs(50, 5);
    pairs(3, 700);
    pairs(70, 40);
    pairs(301, 70);
    pairs(8451, 33);
    pairs(2115, 600);
    columns(70, 131);
    columns(2120, 129);
    triangle(9);
    triangle(60);
    triangle(401);
    deep_conditional_sum(0, 5);
    deep_conditional_sum(9, 0);
    deep_conditional_sum(200, 3);
    deep_conditional_sum(6, 35);
    return 0;
}
