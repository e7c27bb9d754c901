// Literals, types and the builtins that the front end resolves mean what they mean to the host compiler.
// targets: host
// options: -Wno-multichar -lm
#include "parts/agree.h"

#include <tgmath.h>

#define TYPE_ID(x)                                                                                          \
    _Generic(x, _Bool: 1, char: 2, signed char: 3, int: 4, unsigned: 5, long: 6, unsigned long: 7,          \
             long long: 8, unsigned long long: 9, float: 10, double: 11, long double: 12, float complex: 13, \
             double complex: 14, int *: 15, const int *: 16, void *: 17, const void *: 18, default: 0)

#define LITERALS(X)                                                                                         \
    X(TYPE_ID(2147483647)) X(TYPE_ID(2147483648)) X(TYPE_ID(0x80000000)) X(TYPE_ID(0xffffffffffffffff))     \
    X(TYPE_ID(1LLU)) X(TYPE_ID(1.f)) X(TYPE_ID(1e1L)) X(TYPE_ID(2.0if)) X(0777) X(0b101) X(0x1.8p-2) X(.1f) \
    X('\377') X('\e') X('ab') X(L'é') X(u'\xffff') X(U'\U0001F600') X("a\x41" "2\1012"[3])                  \
    X(sizeof "é" "b") X(sizeof(L"é" "b")) X(sizeof u"\U0001F600") X(u"\U0001F600"[1]) X(sizeof __func__)

#define TYPES(X)                                                                                            \
    X(TYPE_ID(c)) X(TYPE_ID(+c)) X(TYPE_ID(c << 1L)) X(TYPE_ID(1u + 1L)) X(TYPE_ID(1ul + 1LL))              \
    X(TYPE_ID(c ? 1 : 2.f)) X(TYPE_ID(c ? row : (void *)0)) X(TYPE_ID(c ? row : fixed))                     \
    X(TYPE_ID(c ? (void *)row : fixed)) X(TYPE_ID(&row[1] - row)) X(TYPE_ID((c += 1.5))) X(TYPE_ID(!row[0])) \
    X(TYPE_ID(f * I)) X(TYPE_ID(__imag__ (f * I))) X(TYPE_ID(({ char d = c; d; }))) X(1 [row]) X(c ?: 7)    \
    X(sizeof(int (*[2])[3])) X(sizeof(*(int (*)[3])0)) X(sizeof(typeof(row))) X(sizeof((short[]){1, [4] = 2}))

#define BUILTINS(X)                                                                                         \
    X(__builtin_types_compatible_p(const int, int)) X(__builtin_types_compatible_p(int[], int[2]))          \
    X(__builtin_types_compatible_p(long, long long)) X(sizeof __builtin_choose_expr(sizeof c - 1, 1.0, 'a')) \
    X(__builtin_constant_p(1 + 2)) X(TYPE_ID(sqrt(f))) X(TYPE_ID(sqrt(c))) X(TYPE_ID(pow(f, 2)))            \
    X(TYPE_ID(fabs(f * I))) X(TYPE_ID(ldexp(f, 2))) X(TYPE_ID(exp(1.0 * I))) X(sqrt(f))                     \
    X(TYPE_ID(__builtin_powf(1, 2))) X(TYPE_ID(__builtin_expect(c, 0))) X(TYPE_ID(__builtin_huge_vall()))   \
    X(__real__ __builtin_complex(f, INFINITY)) X(({ __auto_type copy = row; TYPE_ID(copy); }))

#define EXPRESSIONS(X) LITERALS(X) TYPES(X) BUILTINS(X)

int main(void) {
    char c = 3;
    float f = 2.25F;
    int row[3] = {4, 5, 6};
    const int fixed[1] = {0};
    CHECK_AGREEMENT(EXPRESSIONS);
}
