/* Bit-fields keep the host's packing, their signs and their promotions, and a store spares their neighbours. */
#include "../parts/compare.h"

enum { N = 70 };

typedef struct {
    unsigned low : 3;
    int delta : 5;
    _Bool flag : 1;
    unsigned : 0;
    unsigned long long wide : 41;
    signed char tiny : 2;
    char plain;
    int : 3;
    short last : 9;
} Fields;

static int change(Fields *fields, int i) {
    int stored = (fields->low = (unsigned)i);
    int old = fields->delta++;
    fields->delta -= i;
    fields->flag = i & 2;
    fields->wide += (unsigned long long)i << 35;
    fields->tiny = (signed char)i;
    fields->last >>= 1;
    return stored + 10 * old + 1000 * (fields->low - 8 < 0) + 10000 * --fields->tiny;
}

static void in_device_memory(void) {
    Fields got[N], want[N];
    int results[N];
    EACH(i, N)
        got[i] = want[i] = (Fields){1, -3, 1, 12345, 1, 'x', -200};
#pragma acc parallel loop copyout(results)
    for (int i = 0; i < N; i++)
        results[i] = change(&got[i], i);
    EACH(i, N) {
        CHECK_EQUAL(change(&want[i], i), results[i]);
        CHECK(want[i].low == got[i].low && want[i].delta == got[i].delta && want[i].flag == got[i].flag);
        CHECK(want[i].wide == got[i].wide && want[i].tiny == got[i].tiny);
        CHECK(got[i].plain == 'x' && got[i].last == -100);
    }
}

static long in_a_local(int i) {
    Fields fields = {.delta = i, .wide = 5, .last = (short)-i};
    return change(&fields, i) + fields.delta * 7 + (long)fields.wide + fields.last;
}

/* C makes a plain member a memory location of its own, even inside a bit-field's word. */
static void neighbours_written_by_other_lanes(void) {
    struct {
        unsigned bits : 7;
        char plain;
    } cells[N] = {{0}};
#pragma acc parallel loop
    for (int i = 0; i < 2 * N; i++) {
        if (i % 2)
            cells[i / 2].bits = (unsigned)i / 2;
        else
            cells[i / 2].plain = 9;
    }
    EACH(i, N)
        CHECK(cells[i].bits == i && cells[i].plain == 9);
}

int main(void) {
    in_device_memory();
    CHECK_FUNCTION(in_a_local);
    neighbours_written_by_other_lanes();
}
