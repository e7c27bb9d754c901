/* MN-Core assembly. Every line goes to a machine that only checks, and the first few that it accepts to one that
 * computes as well. A word anywhere in the text, as in a comment, changes an option: see options_of. */
#include <assert.h>
#include <string.h>

#include "fuzzer.h"
#include "simulators/mncore/assembly/parse.h"
#include "simulators/mncore/mncore.h"

/* One right line can ask for gigabytes of copies or dumps, which would pass for a hang. */
enum { MOST_COMPUTED_LINES = 12, MOST_MOVED_WORDS = 1024, MOST_DEBUG_ACCESSES = 64 };

static bool mentions(const char *text, size_t size, const char *word) {
    return memmem(text, size, word, strlen(word)) != NULL;
}

static MncoreOptions options_of(const char *text, size_t size, MncoreMode mode, FILE *dumps) {
    return (MncoreOptions){.generation = mentions(text, size, "generation=1") ? 1 : 2,
                           .mode = mode,
                           .flat = !mentions(text, size, "auto-stride"),
                           .dumps = dumps,
                           .instant_mvs = mentions(text, size, "instant-mvs")};
}

static size_t debug_accesses(const Debug *debug, const Shape *shape) {
    Level last = place_in(debug->memory.place, ONLY(PDM) | ONLY(DRAM)) ? LEVEL_GROUP : LEVEL_PE;
    size_t accesses = debug->count;
    for (Level level = 0; level <= last; level++)
        accesses *= debug->selected[level] == UNSPECIFIED ? level_size(level, shape) : 1;
    return accesses;
}

static bool is_cheap(const SourceLine *line, const MncoreOptions *options) {
    static Statement statement;
    Shape shape = shape_of_generation(options->generation, options->flat);
    Fault fault;
    bool parsed = parse_statement(line, &shape, &statement, &fault);
    assert(parsed);
    if (statement.kind == STATEMENT_MOVE)
        return statement.move.size <= MOST_MOVED_WORDS;
    if (statement.kind == STATEMENT_SET)
        return statement.debug.count <= MOST_DEBUG_ACCESSES;
    return statement.kind != STATEMENT_GET || debug_accesses(&statement.debug, &shape) <= MOST_DEBUG_ACCESSES;
}

static bool feed(Mncore *machine, const SourceLine *line, MncoreError *error) {
    if (mncore_feed(machine, line->start, line->end - line->start, line->name, (int)line->number, error))
        return true;
    char place[64];
    int length = snprintf(place, sizeof place, "%s:%ld:", line->name, line->number);
    assert(strncmp(error->text, place, length) == 0 && strstr(error->text, ": error: "));
    return false;
}

/* Returns whether the machine goes on. Only what depends on the data may stop it where the checks did not. */
static bool compute(Mncore *machine, const Mncore *checker, const SourceLine *line) {
    MncoreError error;
    bool ran = feed(machine, line, &error);
    assert(ran ? mncore_counters(machine).cycles == mncore_counters(checker).cycles
               : strstr(error.text, "block floating point") != NULL);
    return ran;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *dumps;
    dumps = dumps ? dumps : fopen("/dev/null", "w");
    const char *text = (const char *)data, *end = text + size;
    MncoreOptions checking = options_of(text, size, MNCORE_CHECK, NULL);
    MncoreOptions computing = options_of(text, size, MNCORE_TIMED, dumps);
    MncoreError error;
    Mncore *checker = mncore_open(&checking, &error), *machine = NULL;
    assert(dumps && checker);
    bool computes = true;
    for (SourceLine line = {"fuzz.vsm", 1, text, NULL};; line.start = line.end + 1, line.number++) {
        const char *newline = memchr(line.start, '\n', end - line.start);
        line.end = newline ? newline : end;
        if (!feed(checker, &line, &error))
            break;
        computes = computes && line.number <= MOST_COMPUTED_LINES && is_cheap(&line, &checking);
        if (computes) {
            machine = machine ? machine : mncore_open(&computing, &error);
            assert(machine);
            computes = compute(machine, checker, &line);
        }
        if (!newline)
            break;
    }
    mncore_close(machine);
    mncore_close(checker);
    return 0;
}
