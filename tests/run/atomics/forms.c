/* Every form of the atomic construct stores and captures what the same statement does without it. */
#include "../parts/compare.h"

#define UPDATES(FORM)                                                                                    \
    FORM(read, v = x;) FORM(write, x = e * 2;) FORM(, x++;) FORM(update, x--;) FORM(, ++x;) FORM(, --x;) \
    FORM(, x += e;) FORM(, x -= e - 1;) FORM(, x *= e;) FORM(, x /= e;) FORM(, x &= e;) FORM(, x ^= e;)  \
    FORM(, x |= e;) FORM(, x <<= e;) FORM(, x >>= e;) FORM(, x = x - e * 2;) FORM(, x = x / (e + 1);)    \
    FORM(, x = e - x;) FORM(, x = 500 / x;) FORM(, x = e + 1 + x;) FORM(, x = 1 << x;) FORM(, x *= 1.5;) \
    FORM(, x += -0.5;)

#define CAPTURES(FORM)                                                                              \
    FORM(capture, v = x++;) FORM(capture, v = x--;) FORM(capture, v = ++x;) FORM(capture, v = --x;) \
    FORM(capture, v = x *= e;) FORM(capture, v = x = x ^ e;) FORM(capture, v = x = e - x;)          \
    FORM(capture, { v = x; x -= e; }) FORM(capture, { x |= e; v = x; })                             \
    FORM(capture, { v = x; x = x << e; }) FORM(capture, { v = x; x = 500 / x; })                    \
    FORM(capture, { x = x & e; v = x; }) FORM(capture, { x = e - x; v = x; })                       \
    FORM(capture, { v = x; x = e; }) FORM(capture, { v = x; x++; }) FORM(capture, { v = x; --x; })  \
    FORM(capture, { ++x; v = x; }) FORM(capture, { x--; v = x; })

#define TEXT_OF(clause, statement) #statement,
static const char *const texts[] = {UPDATES(TEXT_OF) CAPTURES(TEXT_OF)};
enum { FORMS = sizeof texts / sizeof *texts };

typedef struct {
    int target;
    double captured;
} Outcome;

/* The standard's names for the target and the captured value. */
#define x outcome->target
#define v outcome->captured
#define PLAIN(clause, statement) statement outcome++;
#define ATOMIC(clause, statement) ACC(atomic clause) statement outcome++;

static void plainly(Outcome *outcome, int e) {
    UPDATES(PLAIN)
    CAPTURES(PLAIN)
}

static void atomically(Outcome *outcome, int e) {
    UPDATES(ATOMIC)
    CAPTURES(ATOMIC)
}

int main(void) {
    Outcome want[FORMS], on_device[FORMS], on_host[FORMS];
    EACH(form, FORMS)
        want[form] = on_device[form] = on_host[form] = (Outcome){13, -1};
    plainly(want, 6);
    atomically(on_host, 6);
#pragma acc serial
    atomically(on_device, 6);
    EACH(form, FORMS) {
        printf("%s\n", texts[form]);
        CHECK_EQUAL(want[form].target, on_device[form].target);
        CHECK_EQUAL(want[form].captured, on_device[form].captured);
        CHECK_EQUAL(want[form].target, on_host[form].target);
        CHECK_EQUAL(want[form].captured, on_host[form].captured);
    }
}
