/* Every way to write a counted loop visits what the serial loop visits, once. */
#include "../parts/compare.h"

enum { SIZE = 140 };

#define CHECK_LOOP(...)                        \
    do {                                       \
        int got[SIZE] = {0}, want[SIZE] = {0}; \
        ACC(parallel loop copy(got))           \
        for (__VA_ARGS__)                      \
            got[i + 10] += 1;                  \
        for (__VA_ARGS__)                      \
            want[i + 10] += 1;                 \
        EACH(k, SIZE)                          \
            CHECK_EQUAL(want[k], got[k]);      \
    } while (0)

static void upward(int low, int high, int step) {
    CHECK_LOOP(int i = low; i <= high; ++i);
    CHECK_LOOP(int i = low; i < high; i += step);
    CHECK_LOOP(int i = low; high > i; i = i + 3);
    CHECK_LOOP(int i = low; high >= i; i = step + i);
    CHECK_LOOP(int i = low; i < high; i -= -step);
}

static void downward(int low, int high, int step) {
    CHECK_LOOP(int i = high; i > low; i--);
    CHECK_LOOP(int i = high; i >= low; i -= step);
    CHECK_LOOP(int i = high; low < i; i = i - 4);
    CHECK_LOOP(int i = high; (i) >= (low); i += -step);
}

static void until_equal(int low, int high) {
    CHECK_LOOP(int i = low; i != high; i++);
    CHECK_LOOP(int i = high; i != low; --i);
}

int main(void) {
    static const struct {
        int low, high, step;
    } ranges[] = {{0, 100, 1}, {-9, 121, 7}, {3, 24, 7}, {5, 5, 2}, {5, 6, 50}, {9, 2, 3}, {-3, -4, 5}};
    EACH(k, (int)(sizeof ranges / sizeof *ranges)) {
        upward(ranges[k].low, ranges[k].high, ranges[k].step);
        downward(ranges[k].low, ranges[k].high, ranges[k].step);
        if (ranges[k].low <= ranges[k].high)
            until_equal(ranges[k].low, ranges[k].high);
    }
}
