/* What a machine with no jumps, calls or pointers must be made to do all the same. Each function runs on both sides. */
// targets: mncore
#include "check.h"

#include <string.h>

enum { N = 40, WIDTH = 9 };

static int data[N][WIDTH];

typedef struct Pair {
    char tag;
    double value;
    int *counter;
} Pair;

static int leaves_two_loops(int i) {
    int found = -1;
    for (int row = i; row < N; row += 7)
        for (int k = 0; k < WIDTH; k++) {
            if (data[row][k] == 3)
                continue;
            if (data[row][k] == 11)
                break;
            if (data[row][k] == 12) {
                found = 100 * row + k;
                goto done;
            }
            found--;
        }
    found *= 2;
done:
    return found;
}

static int loops_by_goto(int i) {
    int sum = 0, k = i % 4;
again:
    sum += data[i][k++];
    if (sum < 20 && k < WIDTH)
        goto again;
    return 100 * k + sum;
}

static int falls_through_cases(int i) {
    int result = 0;
    switch (data[i][0] % 5) {
    case 0:
        result += 1;
        /* fall through */
    case 1:
        result += 10;
        break;
    case 3:
        return -1;
    default:
        result = data[i][1];
    }
    return result;
}

/* Each round's values come from the round before, all at once. */
static int rotates_variables(int i) {
    int a = i, b = 1, c = 2;
    for (int k = 0; k < i % 8; k++) {
        int first = a;
        a = b;
        b = c;
        c = first + k;
    }
    return 10000 * a + 100 * b + c;
}

static int walks_pointers(int i) {
    int own[WIDTH], *to = own + WIDTH, taken = 0, sum = 0;
    for (const int *from = data[i]; from < data[i] + WIDTH; from++)
        *--to = *from;
    for (int round = 0; round < 6; round++)
        for (int k = 0; k < i % 2; k++)
            sum += round * data[i][taken++];
    return sum + own[data[i][0] % WIDTH] + 1000 * taken;
}

static int sorts_a_private_array(int i) {
    int own[WIDTH];
    memcpy(own, data[i], sizeof own);
    for (int k = 1; k < WIDTH; k++) {
        int value = own[k], at = k;
        for (; at > 0 && own[at - 1] > value; at--)
            own[at] = own[at - 1];
        own[at] = value;
    }
    return own[0] + 20 * own[WIDTH / 2] + 400 * own[WIDTH - 1];
}

static int chooses_an_object(int i) {
    int odd = 1, even = 2;
    Pair first = {'a', 0.5, &odd}, second = {'b', 1.5, &even};
    Pair chosen = data[i][2] % 2 ? first : second;
    *chosen.counter += chosen.tag;
    const int *row = chosen.value > 1 ? data[i] : &odd;
    return odd + 1000 * even + *row;
}

static int puns_a_float(int i) {
    union {
        float real;
        unsigned char bytes[4];
    } both = {(float)data[i][3] + 0.25f};
    both.bytes[3] ^= 0x80;
    return (int)(4 * both.real) + 100 * both.bytes[2];
}

#define COMPARE(function)                                                                           \
    do {                                                                                            \
        int got[N];                                                                                 \
        _Pragma("acc parallel loop copyout(got)") for (int i = 0; i < N; i++) got[i] = function(i); \
        for (int i = 0; i < N; i++)                                                                 \
            CHECK_EQUAL(function(i), got[i]);                                                       \
    } while (0)

/* The first subscript is read before a store that could change it, and the second after. */
static void subscripts_among_stores(int *order, int *first, int *second) {
#pragma acc parallel loop copy(order [0:N]) copyout(first [0:N], second [0:N])
    for (int i = 0; i < N; i++) {
        int old = order[i];
        order[i] = i;
        first[i] = data[old][0];
        second[order[i]] = old;
    }
    for (int i = 0; i < N; i++) {
        CHECK_EQUAL(data[N - 1 - i][0], first[i]);
        CHECK_EQUAL(N - 1 - i, second[i]);
    }
}

int main(void) {
    int order[N], first[N], second[N];
    for (int i = 0; i < N; i++) {
        order[i] = N - 1 - i;
        for (int k = 0; k < WIDTH; k++)
            data[i][k] = (i * i + 5 * k + i * k * k) % 23;
    }
#pragma acc enter data copyin(data)
    COMPARE(leaves_two_loops);
    COMPARE(loops_by_goto);
    COMPARE(falls_through_cases);
    COMPARE(rotates_variables);
    COMPARE(walks_pointers);
    COMPARE(sorts_a_private_array);
    COMPARE(chooses_an_object);
    COMPARE(puns_a_float);
    subscripts_among_stores(order, first, second);
}
