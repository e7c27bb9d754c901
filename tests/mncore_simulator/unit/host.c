/* The shared library, as a host uses it. The argument is its path. */
#include "machine.h"

#include <dlfcn.h>
#include <fenv.h>
#include <string.h>

enum { ELEMENTS = 16384 };

static const MncoreInterface *simulator;
static MncoreError error;

static bool feed(Mncore *machine, const char *text) {
    return simulator->feed(machine, text, strlen(text), "stream", 10, &error);
}

/* The way back undoes the way down, so the order in the PEs does not matter. */
static void feed_transfers(Mncore *machine, bool down) {
    for (int i = 0; i < 8; i++) {
        char line[64];
        if (down)
            sprintf(line, "l2bmd $lc%d $lb%d; wait i01", 256 * i, 32 * i);
        else
            sprintf(line, "l2bmd $lb%d $lc%d", 32 * i, 256 * i);
        CHECK(feed(machine, line));
    }
}

/* Rounding upward in the host program changes nothing, and the program's flags stay clear. */
static void check_round_trip(Mncore *machine) {
    static uint64_t values[ELEMENTS];
    static double numbers[ELEMENTS], want[ELEMENTS];
    for (int i = 0; i < ELEMENTS; i++) {
        numbers[i] = i / 7.0;
        want[i] = numbers[i] + 4096;
    }
    memcpy(values, numbers, sizeof values);
    CHECK(simulator->write_pdm(machine, 64, values, ELEMENTS, &error));
    CHECK(feed(machine, "mvd/n2048i01 $p64@0 $lc0"));
    feed_transfers(machine, true);
    CHECK(fesetround(FE_UPWARD) == 0 && feclearexcept(FE_ALL_EXCEPT) == 0);
    CHECK(feed(machine, "nop/2\nl1bmd $lb0 $nowrite; immu i\"0x40b00000\" $nowrite\ndvadd $lbf $aluf $nowrite"));
    CHECK(fegetround() == FE_UPWARD && fetestexcept(FE_ALL_EXCEPT) == 0 && fesetround(FE_TONEAREST) == 0);
    CHECK(feed(machine, "l1bmd $mauf $lb0\nnop/3"));
    feed_transfers(machine, false);
    CHECK(feed(machine, "nop\nmvd/n2048i02 $lc0 $p32768@0"));
    CHECK(!simulator->read_pdm(machine, 32768, values, ELEMENTS, &error) && strstr(error.text, "'wait i02'"));
    CHECK(feed(machine, "nop; wait i02"));
    CHECK(simulator->read_pdm(machine, 32768, values, ELEMENTS, &error));
    memcpy(numbers, values, sizeof numbers);
    for (int i = 0; i < ELEMENTS; i++)
        CHECK_EQUAL(want[i], numbers[i]);
}

static void check_refusals(Mncore *machine) {
    uint64_t values[2] = {0};
    CHECK(!simulator->write_pdm(machine, MNCORE_PDM_LONG_WORDS - 1, values, 2, &error) &&
          strstr(error.text, "past the end"));
    CHECK(feed(machine, "zero $lm0"));
    CHECK(!feed(machine, "nop\nlinc $lm0 $t") && strstr(error.text, "stream:11:6: error: hazard with line 10"));
    CHECK(!feed(machine, "zero $lm[0,2,4,6]") && strstr(error.text, "needs flat mode"));
    CHECK(!simulator->open(&(MncoreOptions){.generation = 3}, &error) && strstr(error.text, "1 or 2"));
}

int main(int argc, char **argv) {
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    CHECK(library);
    simulator = dlsym(library, MNCORE_INTERFACE_SYMBOL);
    CHECK(simulator);
    Mncore *machine = simulator->open(&(MncoreOptions){.generation = 2}, &error);
    CHECK(machine);
    check_round_trip(machine);
    check_refusals(machine);
    simulator->close(machine);
    return 0;
}
