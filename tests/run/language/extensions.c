/* The GNU extensions and C11 features that macros bring into regions. */
#include "../parts/compare.h"

#include <string.h>

#define LARGER(a, b)                     \
    ({                                   \
        __typeof__(a) left_ = (a);       \
        __auto_type right_ = (b);        \
        left_ > right_ ? left_ : right_; \
    })

#define WIDTH_OF(x) _Generic((x), float: 1, double: 2, int *: 3, default: 4)

static int statement_expressions(int i) {
    int calls = 0;
    int result = LARGER(i++, LARGER(20, ++calls));
    result += i % 2 && ({
                  calls += 10;
                  i % 3;
              });
    while (({ calls++ < 13; }))
        result += ({
            if (calls == 5)
                continue;
            calls;
        });
    return (i % 5 ?: 1000) + result + calls;
}

static int types_and_attributes(int i) {
    _Static_assert(sizeof(long) == 8, "the host's sizes hold in a region");
    register int fast __attribute__((unused)) = i;
    volatile float slow = (float)i;
    int aligned[2] __attribute__((aligned(16))) = {i, 1};
    slow += 1;
    return WIDTH_OF(slow) + 10 * WIDTH_OF(slow * 2.0) + 100 * WIDTH_OF(aligned) + __extension__(int) slow +
           (int)((unsigned long)aligned % 16);
}

static unsigned long long built_in_functions(int i) {
    unsigned word = 2654435761U * (unsigned)(i + 1);
    unsigned long long hash = 0;
    MIX(hash, __builtin_expect(i > 3, 1));
    MIX(hash, __builtin_popcount(word) + 100 * __builtin_popcountll(word * 0x100000001ULL));
    MIX(hash, __builtin_clz((unsigned)i + 1) + 100 * __builtin_clzll(word));
    MIX(hash, __builtin_ctz(word) + 100 * __builtin_ffs(i));
    return hash;
}

static unsigned long long memory_functions(int i) {
    double real = i + 0.3;
    unsigned long long bits;
    short cells[6];
    memcpy(&bits, &real, sizeof bits);
    memset(cells, i, sizeof cells);
    return bits + (unsigned short)cells[i % 6];
}

int main(void) {
    CHECK_FUNCTION(statement_expressions);
    CHECK_FUNCTION(types_and_attributes);
    CHECK_FUNCTION(built_in_functions);
    CHECK_FUNCTION(memory_functions);
}
