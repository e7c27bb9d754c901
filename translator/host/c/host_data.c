/* The host_data construct. A pointer variable is hidden by another of its name. Arrays, scalars and members cannot be
 * hidden without changing their type, so their mentions are replaced.
 *
 *     use_device(p, a)  f(p, a, sizeof a);   =>   { T *p = device_p;  f(p, (*device_a), sizeof a); } */
#include "translator/acc/c_words.h"
#include "translator/host/c/rewriter.h"

#include <string.h>

typedef struct Walk {
    Rewriter *rewriter;
    const Construct *construct;
    Map *replaced; /* By the address in the text, since a macro may use an argument more than once. */
} Walk;

static bool is_hidden_by_name(const Item *item) {
    return item->range.holder->kind == NODE_VAR && range_is_behind_pointer(&item->range);
}

static const char *device_variable(Rewriter *rewriter, const Item *item) {
    return c_name(rewriter, item->plan, arena_format(rewriter->arena, "device%d", item->index));
}

/* The nearest item of a use_device clause on or around a construct that is about an expression, or NULL. */
static const Item *device_item(const Rewriter *rewriter, const Construct *construct, const Node *node) {
    for (; construct; construct = construct->parent) {
        if (construct->directive->kind != DIRECTIVE_HOST_DATA)
            continue;
        LIST_FOR (item, rewriter->plans[construct->index].items)
            if (node_equal(item->range.holder, node))
                return item;
    }
    return NULL;
}

const char *device_alias(Rewriter *rewriter, const Construct *construct, const Node *node) {
    const Item *item = device_item(rewriter, construct, node);
    if (!item || is_hidden_by_name(item))
        return NULL;
    return arena_format(rewriter->arena, "(%s%s)", range_is_behind_pointer(&item->range) ? "" : "*",
                        device_variable(rewriter, item));
}

static bool claim(const Walk *walk, const char *place) {
    if (map_get(walk->replaced, place))
        return false;
    map_put(walk->rewriter->arena, walk->replaced, place, walk->replaced);
    return true;
}

static void replace(const Walk *walk, const char *begin, const char *end, const char *alias) {
    const char *text = walk->rewriter->acc->unit->text;
    if (claim(walk, begin))
        splice_edit(&walk->rewriter->splice, EDIT_WORDS, (size_t)(begin - text), (size_t)(end - text), alias);
}

/* Returns the end of the words of `pattern` if they stand at `cursor`, else NULL. */
static const char *match_words(const char *cursor, const char *end, const char *pattern) {
    const char *pattern_end = pattern + strlen(pattern);
    Word wanted, found;
    while (next_word(&pattern, pattern_end, &wanted))
        if (!next_word(&cursor, end, &found) || !words_equal(wanted, found))
            return NULL;
    return cursor;
}

static bool replace_in_macro_call(const Walk *walk, const Node *node, const char *spelling, const char *alias) {
    const char *text = walk->rewriter->acc->unit->text, *cursor = text + node->begin, *end = text + node->end;
    bool is_found = false, follows_selector = false;
    Word word;
    while (next_word(&cursor, end, &word)) {
        const char *match_end = follows_selector ? NULL : match_words(word.text, end, spelling);
        if (match_end) {
            replace(walk, word.text, match_end, alias);
            cursor = match_end;
            is_found = true;
        }
        follows_selector = word_is(word, ".") || word_is(word, "->");
    }
    return is_found;
}

/* For a name that comes from the body of a macro. */
static void define_around(const Walk *walk, const Node *node, const char *alias) {
    Rewriter *rewriter = walk->rewriter;
    const char *name = node->symbol->name;
    splice_edit(&rewriter->splice, EDIT_LINES, node->begin, node->begin,
                arena_format(rewriter->arena, "#define %s %s", name, alias));
    splice_edit(&rewriter->splice, EDIT_LINES, node->end, node->end, arena_format(rewriter->arena, "#undef %s", name));
}

static void replace_mention(const Walk *walk, const Node *node, const char *alias) {
    const Unit *unit = walk->rewriter->acc->unit;
    const char *spelling = device_item(walk->rewriter, walk->construct, node)->range.holder->spelling;
    if (node->has_exact_range)
        replace(walk, unit->text + node->begin, unit->text + node->end, alias);
    else if (replace_in_macro_call(walk, node, spelling, alias))
        return;
    else if (node->kind == NODE_VAR)
        define_around(walk, node, alias);
    else
        diag_error(unit->diagnostics, node->loc,
                   "a macro puts '%s' together, so 'use_device' cannot replace it; name a pointer variable instead",
                   spelling);
}

static bool visit(const Node *node, void *state) {
    const Walk *walk = state;
    if (node->kind == NODE_DIRECTIVE) {
        Walk inside = {walk->rewriter, construct_of(walk->rewriter->acc->outline, node), walk->replaced};
        if (!inside.construct->compute)
            node_walk(node->kids[0], visit, &inside);
        return false;
    }
    const char *alias = device_alias(walk->rewriter, walk->construct, node);
    if (alias)
        replace_mention(walk, node, alias);
    return !alias;
}

static void declare_device_variable(Rewriter *rewriter, const Item *item) {
    const char *host = c_expression(rewriter, item->range.holder);
    if (!range_is_behind_pointer(&item->range))
        host = arena_format(rewriter->arena, "&%s", host);
    write_line(rewriter, "__typeof__(%s) %s = %s ? accc_use_device(&%s, &%s[%d]) : (void *)%s;", host,
               device_variable(rewriter, item), c_name(rewriter, item->plan, "on"),
               c_part(rewriter, item->plan, "directive"), c_part(rewriter, item->plan, "items"), item->index, host);
}

void rewrite_host_data(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    write_line(rewriter, "{");
    declare_directive(rewriter, "");
    declare_condition(rewriter);
    write_line(rewriter, "if (%s) {", c_name(rewriter, plan, "on"));
    write_items(rewriter, 0, plan->items.count);
    write_line(rewriter, "}");
    LIST_FOR (item, plan->items)
        declare_device_variable(rewriter, item);
    LIST_FOR (item, plan->items) {
        const char *device = device_variable(rewriter, item);
        if (is_hidden_by_name(item) && device_item(rewriter, plan->construct, item->range.holder) == item)
            write_line(rewriter, "__typeof__(%s) %s = %s;", device, item->range.holder->symbol->name, device);
    }
    replace_directive(rewriter, " }");
    if (!is_in_host_data(plan->construct))
        node_walk(plan->construct->node, visit, &(Walk){rewriter, plan->construct, &(Map){0}});
}
