#include "runtime/devices/mncore/link.h"

#include "runtime/core/profile/profile.h"
#include "runtime/core/support/failure.h"
#include "runtime/core/support/settings.h"
#include "simulators/common/settings.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct MncoreLink {
    const MncoreInterface *simulator;
    Mncore *machine;
    bool is_timed;
    long long line_count;
    FILE *dump;
    char dump_name[PATH_MAX];
    MncoreCounters reported;
    AcccInt pdm_bytes; /* Since then. */
};

/* A device that is shut down and started again goes on with its file. */
static void open_dump(MncoreLink *link, const char *name, int number) {
    static bool was_opened[SIM_MAX_DEVICES];
    snprintf(link->dump_name, sizeof link->dump_name, number ? "%s.%d" : "%s", name, number);
    link->dump = fopen(link->dump_name, was_opened[number] ? "ae" : "we");
    if (!link->dump)
        fail("ACCC_MNCORE_DUMP: cannot write '%s': %s", link->dump_name, strerror(errno));
    was_opened[number] = true;
}

MncoreLink *mncore_link_open(const MncoreInterface *simulator, const MncoreOptions *options, int number) {
    MncoreError error;
    MncoreLink *link = allocate_zeroed(1, sizeof *link);
    link->simulator = simulator;
    link->is_timed = options->mode == MNCORE_TIMED;
    link->machine = simulator->open(options, &error);
    if (!link->machine)
        fail("%s", error.text);
    const char *name = getenv("ACCC_MNCORE_DUMP");
    if (name && *name)
        open_dump(link, name, number);
    return link;
}

void mncore_link_close(MncoreLink *link) {
    if (link->dump)
        fclose(link->dump);
    link->simulator->close(link->machine);
    free(link);
}

static _Noreturn void fail_in_machine(const MncoreError *error) {
    fail("the MN-Core simulator has stopped; ACCC_MNCORE_DUMP=FILE saves its instructions\n%s", error->text);
}

static void feed(void *context, const char *lines, size_t length) {
    MncoreLink *link = context;
    if (link->dump && (fwrite(lines, 1, length, link->dump) != length || fflush(link->dump) != 0))
        fail("ACCC_MNCORE_DUMP: cannot write '%s': %s", link->dump_name, strerror(errno));
    MncoreError error;
    int first_line = (int)(link->line_count % (INT_MAX / 2)) + 1;
    if (!link->simulator->feed(link->machine, lines, length, link->dump ? link->dump_name : "stream", first_line,
                               &error))
        fail_in_machine(&error);
    for (const char *at = lines; (at = memchr(at, '\n', lines + length - at)); at++)
        link->line_count++;
}

static void write_pdm(void *context, size_t address, const uint64_t *values, size_t count) {
    MncoreLink *link = context;
    MncoreError error;
    if (!link->simulator->write_pdm(link->machine, address, values, count, &error))
        fail_in_machine(&error);
    link->pdm_bytes += (AcccInt)(count * sizeof *values);
}

static void read_pdm(void *context, size_t address, uint64_t *values, size_t count) {
    MncoreLink *link = context;
    MncoreError error;
    if (!link->simulator->read_pdm(link->machine, address, values, count, &error))
        fail_in_machine(&error);
    link->pdm_bytes += (AcccInt)(count * sizeof *values);
}

static void fail_in_library(void *context, const char *why) {
    (void)context;
    fail("%s", why);
}

static void notify(void *context, const char *what) {
    (void)context;
    char place[PLACE_TEXT_SIZE];
    fprintf(stderr, "%s: %s\n", place_text(current_place(), place), what);
}

MnPort mncore_link_port(MncoreLink *link) {
    return (MnPort){link, feed, write_pdm, read_pdm, fail_in_library, setting_is_on("ACCC_NOTIFY") ? notify : NULL};
}

void mncore_link_report(MncoreLink *link, int64_t arithmetic_steps) {
    if (!link->is_timed || !profile_is_on())
        return;
    MncoreCounters before = link->reported, now = link->simulator->counters(link->machine);
    const ModelFigure figures[] = {
        {.name = "steps", .count = (AcccInt)(now.steps - before.steps)},
        {.name = "arithmetic_steps", .count = arithmetic_steps},
        {.name = "mau_steps", .count = (AcccInt)(now.mau_steps - before.mau_steps)},
        {.name = "mv_wait_cycles", .count = (AcccInt)(now.mv_wait_cycles - before.mv_wait_cycles)},
        {.name = "host_wait_cycles", .count = (AcccInt)(now.host_wait_cycles - before.host_wait_cycles)},
        {.name = "refill_wait_cycles", .count = (AcccInt)(now.refill_wait_cycles - before.refill_wait_cycles)},
        {.name = "pdm_bytes", .count = link->pdm_bytes},
    };
    profile_add_cost(&(ModelCost){.cycles = (AcccInt)(now.cycles - before.cycles),
                                  .seconds = now.seconds - before.seconds,
                                  .figures = figures,
                                  .figure_count = sizeof figures / sizeof *figures});
    link->reported = now;
    link->pdm_bytes = 0;
}
