// Macros expand as the host compiler expands them, in regions and in directives.
// targets: host
#include "check.h"

#define SPELL(...) #__VA_ARGS__
#define SPELL_EXPANDED(...) SPELL(__VA_ARGS__)
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a##b##c
#define EMPTY
#define PING(x) x PONG
#define PONG(x) x PING
#define SELF SELF + 1
#define CALLER CALLEE
#define CALLEE(x) [x]
#define DEFER(f) f EMPTY
#define AGAIN(x) x
#define OPTIONAL(a, ...) a __VA_OPT__(and JOIN(a, a) __VA_ARGS__)
#define COMMA(a, rest...) f(a, ##rest)

#define CASES                                                                                               \
    SPELL( a  +b  "q\n" '"' ) SPELL_EXPANDED(JOIN(+, =) JOIN3(, x, ) JOIN3(1, e, 3) JOIN(SE, LF))           \
    SPELL_EXPANDED(PING(1)(2)(3)) SPELL_EXPANDED(AGAIN(AGAIN(SELF))) SPELL_EXPANDED(CALLER((1, 2)) CALLEE)  \
    SPELL_EXPANDED(DEFER(CALLEE)(EMPTY)) SPELL_EXPANDED(OPTIONAL(x, y, z)) SPELL_EXPANDED(OPTIONAL(x, EMPTY)) \
    SPELL_EXPANDED(COMMA(1) COMMA(1, 2)) __FILE__

static void expansions(void) {
    char in_region[sizeof CASES];
    int line = 0;
#pragma acc serial copyout(in_region, line)
    {
        for (unsigned i = 0; i < sizeof in_region; i++)
            in_region<:i:> = (CASES)[i];
        li\
ne = __LINE__;
    }
    CHECK_EQUAL(__LINE__ - 2, line);
    for (unsigned i = 0; i < sizeof in_region; i++)
        CHECK_EQUAL((CASES)[i], in_region[i]);
}

/* Macros that happen to be named like OpenACC's words leave directives alone. */
#define max(a, b) ((a) > (b) ? (a) : (b))
#define vector __vector
#define copy(to, from) ((to) = (from))
#define zero 0.0
#define LENGTH (4 * 8)
#define SCHEDULE gang vector
#define WHOLE(array) array[0:LENGTH]

static void in_directives(void) {
    int a[LENGTH + 1] = {0}, most = 0;
#pragma acc parallel loop SCHEDULE copy(WHOLE(a)) num_gangs(max(1, 2)) \
    reduction(max:most) /* a comment
    that goes on */ vector_length(LENGTH)
    for (int i = 0; i < LENGTH; i++)
        most = max(most, a[i] = i);
    CHECK_EQUAL(LENGTH - 1, most);
#pragma acc serial copyout(zero: a)
    a[0] = 1;
    CHECK_EQUAL(1, a[0]);
}

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define EACH(i, n, ...) PRAGMA(acc parallel loop __VA_ARGS__) for (int i = 0; i < (n); i++)
#define LOOP_THEN(after) for (int i = 0; i < 4; i++) sum += i; after
#define DEFINE_SUM(name, type)          \
    static type name(int n) {           \
        type sum = 0;                   \
        EACH(i, n, reduction(+ : sum))  \
            sum += (type)i / 2;         \
        return sum;                     \
    }
DEFINE_SUM(sum_integers, int) DEFINE_SUM(sum_reals, double)

static int twice(int x) {
    return 2 * x;
}
#define twice(x) (twice(x) + 1)

static void directives_from_macros(void) {
    CHECK_EQUAL(2, sum_integers(4));
    CHECK_EQUAL(3, sum_reals(4));
    int sum = 0, after = 0;
    /* The region ends inside the call, and what is left of that runs once, with `twice` expanded once. */
#pragma acc parallel loop reduction(+ : sum)
    LOOP_THEN(after += twice(sum);)
    CHECK_EQUAL(13, after);
    CHECK_EQUAL(3, twice(1));
}

static struct { int size, *cells; } grid;
#define size grid.size
#define cells (grid.cells)

static void macros_that_name_themselves(void) {
    int storage[4] = {0};
    size = 3;
    cells = storage;
#pragma acc parallel loop copyin(grid) copy(cells[0:size + 1]) num_gangs(twice(size))
    for (int i = 0; i <= size; i++)
        cells[i] = i;
    CHECK_EQUAL(3, storage[3]);
}

int main(void) {
    macros_that_name_themselves();
    expansions();
    in_directives();
    directives_from_macros();
}
