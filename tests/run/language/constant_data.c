/* String literals and constant tables, wherever they are declared, need no clause and are never copied back. */
// refused-by-mncore: cannot follow pointers
#include "../parts/compare.h"

#include <stddef.h>

enum { N = 40 };

static const double weights[] = {1.0 / 3, 0x1.8p-2, -1e-300, 5};
static const struct {
    signed char dx, dy;
} neighbours[4] = {{1, 0}, {0, 1}, {-1, 0}, [3].dy = -1};
static const int limit = 3;
const float gravity = 9.81F;

static void in_a_region(void) {
    static const int primes[] = {2, 3, 5, 7};
    const long factors[2] = {limit, 11};
    double out[N];
#pragma acc parallel loop copyout(out)
    for (int i = 0; i < N; i++) {
        static const short signs[] = {1, -1};
        out[i] = weights[i % 4] * signs[i % 2] + (double)(neighbours[i % 4].dy * primes[i % limit] * factors[i % 2]);
    }
    EACH(i, N)
        CHECK_EQUAL(weights[i % 4] * (i % 2 ? -1 : 1) + (double)(neighbours[i % 4].dy * primes[i % 3] * factors[i % 2]),
                    out[i]);
}

static double in_a_routine(int i) {
    static const double nodes[2][2] = {{-0.5, 0.5}, {2}};
    const double *row = i % 3 ? nodes[i % 2] : weights;
    return row[i / 2 % 2] + gravity + neighbours[i % limit].dx;
}

static unsigned long long text_hash(const char *text) {
    unsigned long long hash = 0;
    while (*text)
        MIX(hash, *text++);
    return hash;
}

static unsigned long long strings(int i) {
    static const char *const names[] = {"one", "two" " and a half", ""};
    char copy[] = "copy";
    copy[i % 4] = "0123456789abcdef"[i % 16];
    const char *escapes = i % 2 ? "\"\\\n\t?\?/*" : "\x7f\377\1" "1\xe9";
    return text_hash(names[i % 3]) + text_hash(copy) + text_hash(escapes) + text_hash(__func__) + sizeof "a\0b";
}

static long characters(int i) {
    const wchar_t *wide = L"a\u03b1\U0001F600";
    return wide[i % 4] + u"\u3042z"[i % 2] + '\xff' * i + '\'' + L'\u00e9';
}

int main(void) {
    in_a_region();
    CHECK_FUNCTION(in_a_routine);
    CHECK_FUNCTION(strings);
    CHECK_FUNCTION(characters);
}
