/* accc-mncore: checks a file of MN-Core assembly, and runs it on the simulator. */
#include "frontend/driver/support/command_main.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"
#include "simulators/mncore/mncore.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char help[] =
    "Usage: accc-mncore [OPTION...] FILE.vsm\n"
    "Checks MN-Core assembly, runs it on the simulator and prints its 'd get' dumps.\n"
    "\n"
    "  --check              Stop after the check\n"
    "  --cycles             Print the modelled time on standard error\n"
    "  --generation=1|2     The first MN-Core, with 8192 PEs, or the second, with 4096. Default: 2\n"
    "  --auto-stride        Refuse an address for each cycle, and pack three steps with each MV\n"
    "  --instant-mvs        Let an MV go without a 'wait', as PFN's emulator does\n";

typedef struct Command {
    Diagnostics *diagnostics;
    const char *path;
    MncoreOptions options;
    bool shows_cycles;
} Command;

static void take_word(Command *command, const char *word) {
    if (strcmp(word, "--check") == 0)
        command->options.mode = MNCORE_CHECK;
    else if (strcmp(word, "--cycles") == 0)
        command->shows_cycles = true;
    else if (words_contain(WORDS("--generation=1", "--generation=2"), word))
        command->options.generation = word[strlen("--generation=")] - '0';
    else if (strcmp(word, "--auto-stride") == 0)
        command->options.flat = false;
    else if (strcmp(word, "--instant-mvs") == 0)
        command->options.instant_mvs = true;
    else if (word[0] == '-')
        diag_error(command->diagnostics, (Location){0}, "unknown option '%s'; --help lists the options", word);
    else if (command->path)
        diag_error(command->diagnostics, (Location){0}, "there can be only one input file, but '%s' follows '%s'", word,
                   command->path);
    else
        command->path = word;
}

static void print_cycles(MncoreCounters counters) {
    const struct {
        const char *name;
        uint64_t value;
    } rows[] = {
        {"steps", counters.steps},
        {"  with MAU arithmetic", counters.mau_steps},
        {"  nop", counters.nop_steps},
        {"MVs", counters.mvs},
        {"refills", counters.refills},
        {"cycles", counters.cycles},
        {"  waiting for MVs", counters.mv_wait_cycles},
        {"  padding between MVs", counters.padding_cycles},
        {"  waiting for refills", counters.refill_wait_cycles},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        fprintf(stderr, "%-22s %12" PRIu64 "\n", rows[i].name, rows[i].value);
    fprintf(stderr, "%-22s %12.3f\n", "microseconds", counters.seconds * 1e6);
}

static bool simulate(const Command *command, MncoreMode mode, const Buffer *text, MncoreCounters *counters) {
    MncoreOptions options = command->options;
    options.mode = mode;
    MncoreError error;
    Mncore *machine = mncore_open(&options, &error);
    if (!machine) {
        diag_error(command->diagnostics, (Location){0}, "%s", error.text);
        return false;
    }
    bool ran = mncore_feed(machine, text->bytes, text->length, command->path, 1, &error);
    if (!ran)
        fprintf(stderr, "%s\n", error.text);
    *counters = mncore_counters(machine);
    mncore_close(machine);
    return ran;
}

/* The whole file is checked first, so that a faulty one prints no dumps. */
static int run_command(Diagnostics *diagnostics, StringList words) {
    Command command = {diagnostics, .options = {.generation = 2, .flat = true, .dumps = stdout}};
    LIST_FOR (word, words)
        take_word(&command, word);
    if (!command.path && !diagnostics->error_count)
        diag_error(diagnostics, (Location){0}, "no input file");
    Buffer text = buffer_new(diagnostics->arena);
    MncoreCounters counters;
    if (diagnostics->error_count || !file_read(diagnostics, command.path, &text) ||
        !simulate(&command, MNCORE_CHECK, &text, &counters))
        return 1;
    if (command.options.mode != MNCORE_CHECK && !simulate(&command, command.options.mode, &text, &counters))
        return 1;
    if (fflush(stdout) != 0 || ferror(stdout))
        diag_error(diagnostics, (Location){0}, "cannot write the dumps: %s", strerror(errno));
    if (command.shows_cycles)
        print_cycles(counters);
    return diagnostics->error_count > 0;
}

int main(int argc, char **argv) {
    return command_main((CommandInfo){"accc-mncore", help, run_command}, argc, argv);
}
