/* Shows a file's search space, or one candidate of it.
 *
 *     show-tuning-space [OPTIONS] FILE -- loops | genes | profile | random SEED | write [CHOICE@LINE...]
 *
 * A choice is named by its description. `write` fails if one has no effect. */
#include "frontend/driver/support/words.h"
#include "frontend/tune/space.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Request {
    Driver driver;
    StringList words;
} Request;

static void show_loops(const Space *space) {
    LIST_FOR (loop, space->loops) {
        printf("%d-%d in %d: ", loop->first_line, loop->last_line, loop->parent ? loop->parent->first_line : 0);
        if (loop->exclusion || loop->obstacle)
            printf("%s: %s\n", loop->exclusion ? "excluded" : "in order",
                   loop->exclusion ? loop->exclusion : loop->obstacle);
        else
            printf("%s%s%s\n", loop->is_parallel ? "parallel" : "holds parallel loops", loop->caveat ? ", but " : "",
                   loop->caveat ? loop->caveat : "");
    }
}

static const char *name_of(const Space *space, int gene, int choice) {
    return arena_format(space->text.arena, "%s@%d", space_describe(space, gene, choice),
                        space->genes.items[gene].loop->first_line);
}

static void show_genes(const Space *space) {
    LIST_FOR (gene, space->genes)
        for (int choice = 1; choice < gene.choice_count; choice++)
            puts(name_of(space, gene_index, choice));
}

static bool choose_named(const Space *space, StringList names, int *choices) {
    LIST_FOR (gene, space->genes)
        for (int choice = 1; choice < gene.choice_count; choice++)
            if (words_contain(names, name_of(space, gene_index, choice)))
                choices[gene_index] = choice;
    space_normalise(space, choices);
    StringList kept = {0};
    for (int gene = 0; gene < space->genes.count; gene++)
        if (choices[gene])
            LIST_PUSH(space->text.arena, kept, name_of(space, gene, choices[gene]));
    LIST_FOR (name, names)
        if (!words_contain(kept, name))
            fprintf(stderr, "%s has no effect\n", name);
    return kept.count == names.count;
}

/* Fails if normal choices are not left as they are. */
static bool choose_randomly(const Space *space, const char *seed, int *choices) {
    size_t size = (size_t)space->genes.count * sizeof *choices;
    srandom((unsigned)strtoul(seed, NULL, 10));
    LIST_FOR (gene, space->genes) {
        bool is_chosen = random() % 4 < (gene.kind == GENE_CLAUSE ? 1 : gene.kind == GENE_REGION ? 2 : 3);
        choices[gene_index] = is_chosen ? 1 + (int)(random() % (gene.choice_count - 1)) : 0;
    }
    space_normalise(space, choices);
    int *again = memcpy(arena_alloc(space->text.arena, size), choices, size);
    space_normalise(space, again);
    return memcmp(again, choices, size) == 0;
}

static int show(Workspace *workspace, void *state) {
    Request *request = state;
    request->driver.workspace = workspace;
    const Space *space = space_load(&request->driver, request->driver.options->inputs.items[0]);
    if (!space)
        return 1;
    const char *verb = request->words.items[0];
    StringList operands = {.items = request->words.items + 1, .count = request->words.count - 1};
    int *choices = arena_alloc(space->text.arena, (size_t)space->genes.count * sizeof *choices);
    Buffer text = buffer_new(space->text.arena);
    if (strcmp(verb, "loops") == 0)
        show_loops(space);
    else if (strcmp(verb, "genes") == 0)
        show_genes(space);
    else if (strcmp(verb, "profile") == 0)
        space_write_profiled(space, &text);
    else if (strcmp(verb, "random") == 0 ? choose_randomly(space, operands.items[0], choices)
                                         : choose_named(space, operands, choices))
        space_write(space, choices, &text);
    else
        return 1;
    fwrite(text.bytes, 1, text.length, stdout);
    return fflush(stdout) != 0;
}

int main(int argc, char **argv) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    int dashes = 1;
    while (dashes < argc && strcmp(argv[dashes], "--") != 0)
        dashes++;
    Installation installation;
    Options options;
    if (dashes + 1 >= argc || !installation_find(&diagnostics, &installation) ||
        !options_parse(&diagnostics, false, (StringList){.items = (const char **)argv + 1, .count = dashes - 1},
                       &options))
        return 2;
    Request request = {{.arena = &arena,
                        .diagnostics = &diagnostics,
                        .options = &options,
                        .installation = &installation,
                        .host = &(HostFacts){0}},
                       {.items = (const char **)argv + dashes + 1, .count = argc - dashes - 1}};
    return workspace_run(&diagnostics, show, &request);
}
