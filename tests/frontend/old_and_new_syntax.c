// C from before the first standard to GNU C, in and around a region.
// targets: host
// options: -std=gnu17 -w -lm
#include "check.h"

#include <stdarg.h>

typedef int number;
static scale = 2;

#pragma acc routine seq
static double weigh(x, factor) float x; { return x * factor; }

[[gnu::unused]] static int first(int count, ...) {
    static void *labels[] = {&&done};
    va_list list;
    va_start(list, count);
    int value = va_arg(list, int);
    __asm__ volatile("" : "+r"(value));
    goto *labels[0];
done:
    va_end(list);
    return value;
}

static int classify(int n, const int values[restrict static n]) {
    int total = 0;
#pragma acc parallel loop copyin(values[:n]) reduction(+ : total)
    for (int i = 0; i < n; i++)
#pragma acc cache(values[i])
    {
        enum { LOW = 1, HIGH = LOW + 2 };
        switch (values[i]) {
        case LOW ... HIGH:
            total += 1;
            __attribute__((fallthrough));
        case 9:
            total += ({ __label__ out; int step = 0; if (i) goto out; step = 100; out: step; });
            break;
        default:
            total += 1000;
        }
    }
    return total;
}

main() {
    const int length = 3;
    int values[] = {first(1, 2), 9, 7, 3};
    CHECK_EQUAL(1102, classify(4, values));
    double result = 0;
#pragma acc serial copy(result)
    {
        number number = 4, row[length];
        row[2] = number * scale;
        result = weigh(1.5, 2) + sqrt(number) + sizeof row + row[2];
    }
    CHECK_EQUAL(25, result);
#pragma acc serial copy(result)
    result = sizeof R"end({\")"
#define scale 3
)end" * scale;
    CHECK_EQUAL(2 * 23, result);
    return 0;
}
