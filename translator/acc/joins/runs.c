/* The host code puts a run in braces, so nothing that it declares may be needed after it. */
#include "translator/acc/joins/runs.h"

#include "translator/acc/access.h"
#include "translator/acc/c_words.h"
#include "translator/acc/joins/joiner.h"

#include <string.h>

typedef struct Finder {
    AccUnit *acc;
    Survey survey;
    const Node *function;
} Finder;

/* Statements that follow each other. `end` is where their scope ends in the text. */
typedef struct Sequence {
    Node *const *statements;
    int count;
    size_t end;
} Sequence;

static bool function_starts_regions(Survey *survey, const Node *function) {
    bool *answer = map_get(&survey->launchers, function);
    if (!answer) {
        map_put(survey->acc->unit->arena, &survey->launchers, function,
                answer = ARENA_NEW(survey->acc->unit->arena, bool));
        *answer = starts_regions(survey, function);
    }
    return *answer;
}

static bool is_start(const Node *node, const void *survey) {
    const Symbol *callee = node->kind == NODE_CALL ? node->kids[0]->symbol : NULL;
    if (callee && callee->kind == SYMBOL_FUNCTION && callee->definition)
        return function_starts_regions((Survey *)survey, callee->definition);
    return node->kind == NODE_DIRECTIVE && directive_is_compute(node->directive->kind);
}

bool starts_regions(Survey *survey, const Node *node) {
    return node_search(node, is_start, survey) != NULL;
}

/* Fortran's procedures need not differ in name. */
static const FlowFunction *flow_of(const Survey *survey, const Symbol *function) {
    const InsertionPoints *points = function->definition->insertion_points;
    if (!points)
        return map_get_name(&survey->flows, function->name);
    LIST_FOR (flow, survey->acc->unit->host_flow)
        if (flow->points.header_end == points->header_end)
            return flow;
    return NULL;
}

const char *function_obstacle(const Survey *survey, const Symbol *function) {
    const FlowFunction *flow = flow_of(survey, function);
    if (acc_is_nohost(survey->acc, function))
        return "a nohost clause";
    return flow ? flow->body->observer : "no outline";
}

static bool may_mention(const Node *node, const void *variable) {
    return node->kind == NODE_OPAQUE || (node->kind == NODE_VAR && node->symbol == variable);
}

/* The text also shows what the tree has folded away, such as the operand of a sizeof. */
static bool is_needed_after(const Finder *finder, Sequence run, Sequence all, const Symbol *variable) {
    for (Node *const *later = run.statements + run.count; later < all.statements + all.count; later++)
        if (node_search(*later, may_mention, variable))
            return true;
    const char *text = finder->acc->unit->text;
    Word word;
    for (const char *cursor = text + run.end; next_word(&cursor, text + all.end, &word);)
        if (word_is(word, variable->name))
            return true;
    return false;
}

/* The tree has no node for the declaration of a type. */
static bool may_declare_type(const Finder *finder, const Node *previous, const Node *statement) {
    const char *text = finder->acc->unit->text, *end = text + statement->begin;
    if (statement->kind == NODE_DECLARATION && memchr(end, '{', statement->end - statement->begin))
        return true;
    Word word;
    for (const char *cursor = previous ? text + previous->end : end; cursor < end && next_word(&cursor, end, &word);) {
        cursor = word_is(word, "#") ? memchr(cursor, '\n', (size_t)(end - cursor)) : NULL;
        if (!cursor)
            return true;
    }
    return false;
}

static bool has_exact_ends(const Node *statement) {
    return statement->has_exact_range || statement->kind == NODE_DIRECTIVE;
}

static Refusal obstacle_to_braces(const Finder *finder, Sequence run, Sequence all) {
    const Node *first = run.statements[0], *last = run.statements[run.count - 1];
    const FlowStep *step = map_get(&finder->survey.steps, finder->acc->unit->text + first->begin);
    if (!step || step->place == FLOW_NO_PLACE || !has_exact_ends(first) || !has_exact_ends(last))
        return (Refusal){"a macro, a pragma or a label leaves no place for the launch", first->loc};
    for (int i = 0; i < run.count && !acc_is_fortran(finder->acc); i++) {
        const Node *statement = run.statements[i];
        if (may_declare_type(finder, i ? run.statements[i - 1] : NULL, statement))
            return (Refusal){"a type is declared between them", statement->loc};
        if (statement->kind == NODE_DECLARATION && is_needed_after(finder, run, all, statement->symbol))
            return (Refusal){arena_format(finder->acc->unit->arena, "'%s' is declared between them and used later",
                                          statement->symbol->name),
                             statement->loc};
    }
    return (Refusal){0};
}

static Sequence run_of(Sequence all, int first, int end) {
    return (Sequence){all.statements + first, end - first, all.statements[end - 1]->end};
}

/* What one call does is joined in the function that it calls. */
static bool may_be_worth_joining(Sequence run) {
    const Node *first = run.statements[0];
    bool is_region = first->kind == NODE_DIRECTIVE && directive_is_compute(first->directive->kind);
    return run.count > 1 || !(is_region || first->kind == NODE_EXPRESSION_STATEMENT ||
                              first->kind == NODE_DECLARATION || first->kind == NODE_RETURN);
}

static void explain(const Finder *finder, Refusal refusal) {
    if (refusal.reason && finder->survey.allows_hope)
        diag_info(finder->acc->unit->diagnostics, refusal.loc, "regions are not joined here: %s", refusal.reason);
}

/* Returns NULL if none starts at `first`, and otherwise sets `end`. What braces cannot end, longer ones may. */
static const Joiner *longest_run(Finder *finder, Sequence all, int first, int *end) {
    const Joiner *longest = NULL;
    Refusal of_code = {0}, of_braces = {0};
    for (int last = first; last < all.count && !of_code.reason; last++) {
        Sequence run = run_of(all, first, last + 1);
        if (!starts_regions(&finder->survey, all.statements[last]) || !may_be_worth_joining(run))
            continue;
        const Joiner *joiner = walk_run(&finder->survey, finder->function, run.statements, run.count, &of_code);
        if (!joiner || joiner->launch_count < 2)
            continue;
        of_braces = obstacle_to_braces(finder, run, all);
        if (!of_braces.reason) {
            longest = joiner;
            *end = last + 1;
        }
    }
    explain(finder, of_braces);
    explain(finder, of_code);
    return longest;
}

static void search_inside(Finder *finder, const Node *statement);
static void search_sequence(Finder *finder, Sequence all);

/* If the join counts on something that may well fail, the statements that it falls back to get joins that do not. */
static void add_join(Finder *finder, const Joiner *joiner, Sequence run) {
    AccUnit *acc = finder->acc;
    joiner->join->index = acc->regions.count + acc->joins.count;
    LIST_PUSH(acc->unit->arena, acc->joins, joiner->join);
    if (!joiner->is_hopeful)
        return;
    finder->survey.allows_hope = false;
    search_sequence(finder, run);
    finder->survey.allows_hope = true;
}

static void search_sequence(Finder *finder, Sequence all) {
    for (int first = 0, end; first < all.count; first = end) {
        end = first + 1;
        if (!starts_regions(&finder->survey, all.statements[first]))
            continue;
        const Joiner *joiner = longest_run(finder, all, first, &end);
        if (joiner)
            add_join(finder, joiner, run_of(all, first, end));
        else
            search_inside(finder, all.statements[first]);
    }
}

static void search_body(Finder *finder, Node *const *body) {
    if (*body && (*body)->kind == NODE_BLOCK)
        search_inside(finder, *body);
    else if (*body)
        search_sequence(finder, (Sequence){body, 1, (*body)->end});
}

static void search_inside(Finder *finder, const Node *statement) {
    NodeKind kind = statement->kind;
    if (kind == NODE_BLOCK) {
        search_sequence(finder, (Sequence){statement->kids, statement->kid_count, statement->end});
    } else if (kind == NODE_IF) {
        search_body(finder, &statement->kids[1]);
        search_body(finder, &statement->kids[2]);
    } else if (kind == NODE_FOR || kind == NODE_WHILE) {
        search_body(finder, &statement->kids[statement->kid_count - 1]);
    } else if (kind == NODE_DO || kind == NODE_LABEL ||
               (kind == NODE_DIRECTIVE && statement->directive->kind == DIRECTIVE_DATA)) {
        search_body(finder, &statement->kids[0]);
    }
}

static void index_steps(Finder *finder, const FlowStep *step) {
    LIST_FOR (inner, step->steps) {
        map_put(finder->acc->unit->arena, &finder->survey.steps, finder->acc->unit->text + inner->begin, inner);
        index_steps(finder, inner);
    }
}

static void survey_file(Finder *finder, StringList disabled) {
    const AccUnit *acc = finder->acc;
    Arena *arena = acc->unit->arena;
    Survey *survey = &finder->survey;
    *survey = (Survey){acc, plan_directives(acc, disabled), .allows_hope = true};
    LIST_FOR (function, acc->unit->host_flow) {
        map_put_name(arena, &survey->flows, function->name, function);
        index_steps(finder, function->body);
    }
    survey->may_get_data = !map_get_name(&acc->function_of_name, "main");
    LIST_FOR (construct, acc->outline->constructs) {
        DirectiveKind kind = construct->directive->kind;
        bool lasts = kind == DIRECTIVE_ENTER_DATA || kind == DIRECTIVE_DECLARE;
        survey->may_get_data |= lasts || kind == DIRECTIVE_DATA;
        LIST_FOR (naming, construct->namings)
            if (lasts && naming->variable)
                map_put(arena, &survey->lasting_data, naming->variable, (void *)naming);
    }
}

void find_joins(AccUnit *acc, StringList disabled) {
    /* At link time there is no text, which would be needed to find the same joins again. */
    if (!acc->unit->text || acc->regions_need_import || acc->regions.count == 0)
        return;
    Finder finder = {.acc = acc};
    survey_file(&finder, disabled);
    LIST_FOR (function, acc->unit->declarations) {
        if (function->kind != NODE_FUNCTION || !function_starts_regions(&finder.survey, function))
            continue;
        const char *obstacle = function_obstacle(&finder.survey, function->symbol);
        const Node *body =
            acc_is_fortran(acc) ? fortran_host_statements(acc, function) : function->kids[function->kid_count - 1];
        finder.function = function;
        if (obstacle)
            diag_info(acc->unit->diagnostics, function->loc, "regions are not joined in '%s', which has %s",
                      symbol_title(function->symbol), obstacle);
        else if (body)
            search_inside(&finder, body);
    }
}
