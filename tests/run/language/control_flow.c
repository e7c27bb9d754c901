/* Switches, jumps and loops of every kind, in routines and directly in a parallel loop. */
// refused-by-mncore: this jump enters a loop
// options: -Wno-implicit-fallthrough
#include "../parts/compare.h"

enum { N = 70 };

static int switches(int i) {
    int result = 0;
    switch ((long long)(i % 9) << 32) {
        int declared_before_any_case;
    case 1LL << 32:
        result += 1;
    default:
        result += 10;
    case 3LL << 32:
        declared_before_any_case = 100;
        result += declared_before_any_case;
        break;
    case 0:
        switch ((char)i) {
        case 9 ... 30:
            return -1;
        case 36:;
        }
        result = 7;
    }
    return result;
}

static int cases_inside_a_loop(int i) {
    int rounds = i / 3 + 1, result = 0;
    switch (i % 3) {
    case 0:
        do {
            result += 1;
        case 2:
            result += 100;
        case 1:
            result += 10000;
        } while (--rounds > 0);
    }
    return result;
}

static int jumps(int i) {
    int result = 0, row = 2;
    if (i % 4 == 0)
        goto inside;
    if (i % 4 == 1)
        goto past_a_declaration;
    for (row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++)
            if (row * column > i)
                goto past_a_declaration;
    inside:
        result += row;
    }
    int initialised = 5;
    result *= initialised;
past_a_declaration:
    if (++result % 3)
        goto past_a_declaration;
    return result;
}

static int loops(int i) {
    int result = 0;
    for (int low = 0, high = i; low < high; low++, high -= 2) {
        switch (low % 3) {
        case 0:
            continue;
        case 1:
            break;
        }
        result += high;
    }
    do {
        if (i-- % 2)
            continue;
        result++;
    } while (i > 60);
    for (;;)
        if (++result % 7 == 0)
            return result;
}

static void directly_in_the_loop(void) {
    int out[N] = {0};
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        switch (i % 4) {
        case 0:
            continue;
        case 1:
            out[i] += 1;
        case 2:
            goto last;
        }
        while (1)
            if (++out[i] == 20)
                break;
    last:
        out[i] += 100;
    }
    EACH(i, N)
        CHECK_EQUAL(((int[]){0, 101, 100, 120})[i % 4], out[i]);
}

int main(void) {
    CHECK_FUNCTION(switches);
    CHECK_FUNCTION(cases_inside_a_loop);
    CHECK_FUNCTION(jumps);
    CHECK_FUNCTION(loops);
    directly_in_the_loop();
}
