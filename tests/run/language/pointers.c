/* Pointer arithmetic, casts and comparisons, on pointers into device data and to locals. */
// refused-by-mncore: cannot follow pointers
#include "../parts/compare.h"

#include <stdint.h>

enum { N = 60 };

static void arithmetic(void) {
    long values[N][4], out[N];
    EACH(n, 4 * N)
        values[n / 4][n % 4] = n;
#pragma acc parallel loop copyin(values) copyout(out)
    for (int i = 0; i < N; i++) {
        long(*row)[4] = values + i;
        const long *cursor = *row, *end = &(*row)[4];
        long sum = end[-1] + 2[cursor];
        while (cursor < end)
            sum += *cursor++;
        const void *untyped = --cursor;
        sum += *(const long *)((const char *)untyped - sizeof(long));
        out[i] = sum + (row - values) + (long)((uintptr_t)end - (uintptr_t)cursor);
    }
    EACH(i, N)
        CHECK_EQUAL(7 * 4 * i + 13 + i + (long)sizeof(long), out[i]);
}

/* A device with separate address spaces cannot tell these apart when it compiles. */
static void local_or_device_data(void) {
    int values[N] = {0}, out[N];
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++) {
        int mine = 0;
        int *either = i % 2 ? &mine : &values[i];
        int **indirect = &either;
        int *both[2] = {&mine, &values[i]};
        **indirect = 5;
        *both[i / 2 % 2] += 10;
        out[i] = mine;
    }
    EACH(i, N) {
        CHECK_EQUAL(5 * (i % 2) + 10 * !(i / 2 % 2), out[i]);
        CHECK_EQUAL(15 - out[i], values[i]);
    }
}

static void offset_and_null(const double *optional) {
    double storage[N] = {0};
    double *middle = storage + N / 2, *end = storage + N;
#pragma acc data copy(storage)
    {
#pragma acc parallel loop
        for (int i = -N / 2; i < N / 2; i++)
            middle[i] = optional ? optional[0] : i;
#pragma acc parallel loop
        for (int i = 1; i <= N; i++)
            end[-i] *= 2;
    }
    EACH(i, N)
        CHECK_EQUAL(2 * (i - N / 2), storage[i]);
}

static unsigned bytes_of_a_local(int i) {
    unsigned word = 0x01020304U * (unsigned)i;
    unsigned char *bytes = (unsigned char *)&word;
    bytes[i % 4] = bytes[3 - i % 4];
    return word;
}

int main(void) {
    arithmetic();
    local_or_device_data();
    offset_and_null(NULL);
    CHECK_FUNCTION(bytes_of_a_local);
}
