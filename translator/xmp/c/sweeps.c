/* Array assignments as loops. */
#include "translator/xmp/c/c_writer.h"

#include <string.h>

static void select_element(CWriter *writer, const XmpAccess *access) {
    StringList indices = {0};
    for (int i = access->element.count - 1; i >= 0; i--)
        LIST_PUSH(writer->base.arena, indices, access->element.items[i]);
    c_replace(*(const CPhrase *)access->source, c_element(writer, access->variable, indices, NULL));
}

static void write_loops(CWriter *writer, const XmpSweep *sweep, const char *statement) {
    for (int i = sweep->counters.count - 1; i >= 0; i--) {
        const char *name = sweep->counters.items[i].name;
        XmpRange range = sweep->counters.items[i].range;
        if (strcmp(range.step, "1") == 0)
            c_write(writer, "for (%s = %s; %s <= %s; %s++)", name, range.first, name, range.last, name);
        else
            c_write(writer, "for (%s = %s; %s > 0 ? %s <= %s : %s >= %s; %s += %s)", name, range.first, range.step,
                    name, range.last, name, range.last, name, range.step);
    }
    if (sweep->condition)
        c_write(writer, "if (%s)", sweep->condition);
    c_write(writer, "%s", statement);
}

/* All the values are computed before any is stored. */
static void write_through_buffer(CWriter *writer, const XmpSweep *sweep, const char *left, const char *sign,
                                 const char *right) {
    XmpWriter *base = &writer->base;
    const char *count = "1", *buffer = c_new_name(writer), *next = c_new_name(writer);
    LIST_FOR (counter, sweep->counters)
        count = xmp_times(base, count, xmp_length(base, counter.range.first, counter.range.last, counter.range.step));
    bool is_plain = strcmp(sign, "=") == 0;
    c_write(writer, "__typeof__(%s(%s)) *%s = accc_xmp_buffer(%s * (AcccXmpWord)sizeof *%s), *%s = %s;",
            is_plain ? "" : "0 + ", is_plain ? left : right, buffer, count, buffer, next, buffer);
    write_loops(writer, sweep, arena_format(base->arena, "*%s++ = %s;", next, right));
    c_write(writer, "%s = %s;", next, buffer);
    write_loops(writer, sweep, arena_format(base->arena, "%s %s *%s++;", left, sign, next));
    c_write(writer, "__builtin_free(%s);", buffer);
}

/* Of a member, those of the variable that it is part of. */
static int count_mentions(CPhrase phrase, const XmpAccess *access) {
    const CWord *name = ((const CPhrase *)access->source)->first;
    int count = 0;
    for (const CWord *word = phrase.first; word < phrase.end; word++)
        count += c_word_is(word, name->text);
    return count;
}

static const char *are_apart(XmpWriter *writer, const XmpVariable *stored, const XmpSweep *sweep) {
    const char *test = NULL;
    LIST_FOR (alias, sweep->aliases)
        test = xmp_both(writer, test,
                        arena_format(writer->arena, "(const void *)%s != (const void *)%s", stored->name, alias->name));
    return test;
}

void c_sweep(XmpWriter *base, const XmpPlace *place, const XmpSweep *sweep) {
    CWriter *writer = c_writer(base);
    const CStatement *statement = place->source;
    select_element(writer, place->assignment->target);
    LIST_FOR (operand, place->assignment->operands)
        select_element(writer, operand);

    CWord *sign = statement->assignment_operator;
    CPhrase left = {statement->words.first, sign}, right = {sign + 1, statement->words.end - 1};
    const XmpAccess *target = place->assignment->target;
    bool may_overlap = sweep->may_overlap || count_mentions(right, target) > sweep->own_operand_count;
    if (!sweep->counters.count || (!may_overlap && !sweep->aliases.count)) {
        write_loops(writer, sweep, c_render(base->arena, statement->words));
        return;
    }
    if (!may_overlap) {
        c_write(writer, "if (%s) {", are_apart(base, target->variable, sweep));
        write_loops(writer, sweep, c_render(base->arena, statement->words));
        c_write(writer, "} else");
    }
    c_write(writer, "{");
    write_through_buffer(writer, sweep, c_render(base->arena, left), sign->text, c_render(base->arena, right));
    c_write(writer, "}");
}
