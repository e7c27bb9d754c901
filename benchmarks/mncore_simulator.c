/* Measures the lines that the MN-Core simulator runs in a second of CPU time, from text, with all checks and timing.
 * Each kind of line runs with different data in all 4096 PEs, with data in the first L1B alone, and with checks alone.
 * The baseline is a plain loop of the host's arithmetic over as many doubles as one line has. */
#include "simulators/mncore/mncore.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PES = 4096, L1B_PES = 64, CYCLES = 4, FILLED_LONG_WORDS = 8, REPEATS = 50, TRIALS = 3 };

static const double trial_seconds = 0.05;

typedef struct Case {
    const char *name;
    const char *setup;
    const char *lines; /* Repeated. */
} Case;

#define INDICES "imm i\"14\" $nowrite\nland $aluf $ln0v $t\nnop/2\n"
#define IN_L1BM "l1bmd $lm0v $lb0\nnop/3\n"

static const Case cases[] = {
    {"double multiply", "", "dvmulu $lm0v $ln0v $nowrite\ndvfmad $lm0v $ln0v $mauf $lr0v\n"},
    {"double add", "", "dvadd $lm0v -$ln0v $lr0v\n"},
    {"single multiply-add", "", "fvfma $lm0v $ln0v $ls0v $lr0v\n"},
    {"single multiply-add that cancels", "fvmul $lm0v $ln0v $ls0v\nnop\n", "fvfma $lm0v $ln0v -$ls0v $lr0v\n"},
    {"single add", "", "fvadd $lm0v $ln0v $lr0v\n"},
    {"half multiply", "", "hvmul $lm0v $ln0v $llr0v\n"},
    {"64-bit add", "", "ladd $lm0v $ln0v $lr0v\n"},
    {"32-bit shift", "", "ilsr $lm0v $ln0v $lr0v\n"},
    {"16-bit add", "", "sadd $lm0v $ln0v $lr0v\n"},
    {"16-bit shift", "", "slsr $lm0v $ln0v $lr0v\n"},
    {"compare, then masked copy", "", "dmax $lm0v $ln0v $omr1\nlpassa $lm0v $lr0v/$imr1\n"},
    {"`rsqrt`, `ftoi`, `floor`", "", "drsqrt $lm0v $lr0v\ndftoi $lm0v $lr0v\ndfloor $lm0v $lr0v\n"},
    {"the same for halves", "", "hrsqrt $lm0v $lr0v\nhftoi $lm0v $lr0v\nhfloor $lm0v $lr0v\n"},
    {"ALU, MAU and L1BM together", IN_L1BM, "ladd $lm0v $ln0v $lr0v; dvadd $lm0v $ln0v $ls0v; l1bmd $lb0 $t\n"},
    {"indexed read of LM0", INDICES, "lpassa $lmt $lr0v\n"},
    {"indexed write of LM0", INDICES, "lpassa $ln0v $lmt\n"},
    {"`msl`", "", "msl $lm0v $lr0v\n"},
    {"L1BM to the PEs", IN_L1BM, "l1bmp $lb0 $lr0v\nl1bmd+1 $lb0 $lr0v\n"},
    {"PEs to L1BM", "", "l1bmd $lm0v $lb0\n"},
    {"sum of doubles over MABs", "", "l1bmrdfadd $lm0v $lb0\n"},
    {"sum of singles over MABs", "", "l1bmrffadd $lm0v $lb0\n"},
    {"sum of halves over MABs", "", "l1bmrhfadd $lm0v $lb0\n"},
    {"`max` and `iadd` over MABs", "", "l1bmrfmax $lm0v $lb0\nl1bmriiadd $lm0v $lb0\n"},
    {"L1BM to L2BM", IN_L1BM, "l2bmd $lb0 $lc0\nl2bmrdfadd $lb0 $lc0\n"},
    {"matrix mode, doubles", "dbfn $lm0v $nowrite\ndmwrite $aluf $lx0\ndbfn $ln0v $ls0v\nnop\n",
     "dmmulu $lx $ls0v $lr0v\n"},
};

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void stop(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static void feed(Mncore *machine, const char *text) {
    MncoreError error;
    if (!mncore_feed(machine, text, strlen(text), "benchmark", 1, &error))
        stop(error.text);
}

/* Random bits that are ordinary numbers in every precision. */
static uint64_t next_value(uint64_t *state) {
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return ((*state ^ *state >> 32) & 0x81ff81ff81ff81ff) | 0x4000400040004000;
}

static void fill(Mncore *machine, int pes) {
    uint64_t state = 1;
    for (int pe = 0; pe < pes; pe++)
        for (const char *memory = "mns"; *memory; memory++) {
            char line[256];
            int length = sprintf(line, "d set $l%c0n%dc%db%dm%dp%d %d ", *memory, pe / 1024, pe / 512 % 2, pe / 64 % 8,
                                 pe / 4 % 16, pe % 4, FILLED_LONG_WORDS);
            for (int i = 0; i < FILLED_LONG_WORDS; i++)
                length += sprintf(line + length, "%016" PRIx64, next_value(&state));
            feed(machine, line);
        }
}

/* The best of some trials. `work` returns the lines that it did. */
static double best_rate(long (*work)(void *), void *state) {
    double best = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = cpu_seconds(), seconds;
        long lines = 0;
        do
            lines += work(state);
        while ((seconds = cpu_seconds() - start) < trial_seconds);
        best = lines / seconds > best ? lines / seconds : best;
    }
    return best;
}

typedef struct Run {
    Mncore *machine;
    char text[REPEATS * 128];
} Run;

static long simulate(void *state) {
    Run *run = state;
    uint64_t before = mncore_counters(run->machine).steps;
    feed(run->machine, run->text);
    return (long)(mncore_counters(run->machine).steps - before);
}

static double simulated_rate(const Case *measured, MncoreMode mode, int pes) {
    MncoreError error;
    Run run = {mncore_open(&(MncoreOptions){.generation = 2, .mode = mode}, &error), ""};
    if (!run.machine)
        stop(error.text);
    fill(run.machine, pes);
    feed(run.machine, measured->setup);
    char *end = run.text;
    for (int i = 0; i < REPEATS; i++)
        end = stpcpy(end, measured->lines);
    double rate = best_rate(simulate, &run);
    mncore_close(run.machine);
    return rate;
}

typedef struct Arrays {
    double x[PES * CYCLES], y[PES * CYCLES], z[PES * CYCLES];
} Arrays;

__attribute__((noinline)) static void multiply_add(Arrays *arrays) {
    for (int i = 0; i < PES * CYCLES; i++)
        arrays->z[i] += arrays->x[i] * arrays->y[i];
}

static long run_natively(void *arrays) {
    for (int i = 0; i < REPEATS; i++)
        multiply_add(arrays);
    return REPEATS;
}

static double native_rate(void) {
    static Arrays arrays;
    for (int i = 0; i < PES * CYCLES; i++)
        arrays.x[i] = arrays.y[i] = i;
    return best_rate(run_natively, &arrays);
}

int main(int argc, char **argv) {
    printf("| thousands of lines a second | all PEs | one L1B | checks alone |\n| --- | --- | --- | --- |\n");
    for (const Case *measured = cases; measured < cases + sizeof cases / sizeof *cases; measured++)
        if (argc < 2 || strstr(measured->name, argv[1]))
            printf("| %s | %.1f | %.0f | %.0f |\n", measured->name, simulated_rate(measured, MNCORE_TIMED, PES) / 1e3,
                   simulated_rate(measured, MNCORE_TIMED, L1B_PES) / 1e3,
                   simulated_rate(measured, MNCORE_CHECK, 0) / 1e3);
    printf("| baseline: the host's `z += x * y` | %.1f | | |\n", native_rate() / 1e3);
    return 0;
}
