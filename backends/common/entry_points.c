#include "backends/common/entry_points.h"

#include "backends/common/lexemes.h"

#include <string.h>

typedef LIST(Lexeme) LexemeList;

/* Words from `first` up to, and without, `end`. */
typedef struct Phrase {
    const Lexeme *first, *end;
} Phrase;

static void skip_body(const char **cursor) {
    for (int depth = 1; depth > 0;) {
        Lexeme word = lexeme_read(cursor);
        if (!word.length)
            return;
        depth += lexeme_is(&word, "{") - lexeme_is(&word, "}");
    }
}

/* The word after `word`, or after the whole group if it opens one. Angle brackets count only outside the others. */
static const Lexeme *step_over(const Lexeme *word, const Lexeme *end) {
    if (!lexeme_is_any(word, " ( [ < "))
        return word + 1;
    int brackets = 0, angles = 0;
    do {
        if (brackets == 0)
            angles += lexeme_is(word, "<") - lexeme_is(word, ">");
        brackets += lexeme_is_any(word, " ( [ ") - lexeme_is_any(word, " ) ] ");
        word++;
    } while (word < end && (brackets > 0 || angles > 0));
    return word;
}

/* The first word outside all groups that is one of `choices`, or the phrase's end. */
static const Lexeme *find_any(Phrase phrase, const char *choices) {
    const Lexeme *word = phrase.first;
    while (word < phrase.end && !lexeme_is_any(word, choices))
        word = step_over(word, phrase.end);
    return word;
}

static bool has_any(Phrase phrase, const char *choices) {
    return find_any(phrase, choices) < phrase.end;
}

static Phrase inside_group(const Lexeme *open, const Lexeme *end) {
    const Lexeme *after = step_over(open, end);
    return (Phrase){open + 1, after > open + 1 ? after - 1 : after};
}

static const char *spell(Arena *arena, Phrase phrase) {
    Buffer text = buffer_new(arena);
    for (const Lexeme *word = phrase.first; word < phrase.end; word++) {
        bool was_spaced = word > phrase.first && word[-1].text + word[-1].length != word->text;
        buffer_printf(&text, "%s%.*s", was_spaced ? " " : "", (int)word->length, word->text);
    }
    return text.bytes;
}

/* Leaves out the words that say nothing of a type or a name, with the groups that follow them. */
static Phrase without_decoration(Arena *arena, Phrase phrase) {
    LexemeList kept = {0};
    for (const Lexeme *word = phrase.first; word < phrase.end;) {
        bool has_next = word + 1 < phrase.end;
        if (has_next && lexeme_is_any(word, " __attribute__ __launch_bounds__ ")) {
            word = step_over(word + 1, phrase.end);
        } else if (has_next && lexeme_is(word, "[") && lexeme_is(word + 1, "[")) {
            word = step_over(word, phrase.end);
        } else {
            if (!lexeme_is_any(word, " const volatile register restrict __restrict __restrict__ "))
                LIST_PUSH(arena, kept, *word);
            word++;
        }
    }
    return (Phrase){kept.items, kept.count ? kept.items + kept.count : NULL};
}

static const char *value_type(Arena *arena, Phrase parameter) {
    parameter.end = find_any(parameter, " = ");
    if (has_any(parameter, " * [ "))
        return NULL;
    const Lexeme *last = parameter.end - 1;
    bool is_named = last > parameter.first && lexeme_is_name(last) &&
                    !lexeme_is_any(last - 1, " struct union enum class :: ") &&
                    !lexeme_is_any(last, " char short int long float double signed unsigned _Complex __int128 ");
    return spell(arena, (Phrase){parameter.first, is_named ? last : parameter.end});
}

static StringList read_parameters(Arena *arena, Phrase parameters) {
    StringList types = {0};
    if (parameters.end - parameters.first == 1 && lexeme_is(parameters.first, "void"))
        return types;
    while (parameters.first < parameters.end) {
        const Lexeme *comma = find_any(parameters, " , ");
        LIST_PUSH(arena, types, value_type(arena, (Phrase){parameters.first, comma}));
        parameters.first = comma < parameters.end ? comma + 1 : comma;
    }
    return types;
}

static const char *read_max_threads(Arena *arena, Phrase head) {
    const Lexeme *bounds = find_any(head, " __launch_bounds__ ");
    if (head.end - bounds < 2)
        return "0";
    Phrase arguments = inside_group(bounds + 1, head.end);
    return spell(arena, (Phrase){arguments.first, find_any(arguments, " , ")});
}

static bool follows_rule(Arena *arena, Phrase specifiers, const char *function, EntryRule rule) {
    return strncmp(function, rule.prefix, strlen(rule.prefix)) == 0 &&
           !has_any(specifiers, " static template typedef = :: ") &&
           (!rule.marker || has_any(specifiers, arena_format(arena, " %s ", rule.marker)));
}

/* `head` is what stands between a declaration's start and its opening brace. */
static void add_if_kernel(Arena *arena, Phrase head, EntryRule rule, EntryPointList *entries) {
    Phrase plain = without_decoration(arena, head);
    const Lexeme *open = find_any(plain, " ( ");
    if (open == plain.end || open == plain.first || !lexeme_is_name(open - 1))
        return;
    const char *function = arena_copy(arena, open[-1].text, open[-1].length);
    if (!follows_rule(arena, (Phrase){plain.first, open - 1}, function, rule))
        return;
    EntryPoint entry = {.function = function,
                        .name = function + strlen(rule.prefix),
                        .value_types = read_parameters(arena, inside_group(open, plain.end)),
                        .max_threads = read_max_threads(arena, head)};
    LIST_PUSH(arena, *entries, entry);
}

EntryPointList entry_points_find(Arena *arena, const char *text, EntryRule rule) {
    EntryPointList entries = {0};
    LexemeList head = {0};
    for (Lexeme word = lexeme_read(&text); word.length; word = lexeme_read(&text)) {
        if (!lexeme_is_any(&word, " { } ; ")) {
            LIST_PUSH(arena, head, word);
            continue;
        }
        bool opens_linkage_block = head.count == 2 && lexeme_is(&head.items[0], "extern");
        if (lexeme_is(&word, "{") && !opens_linkage_block) {
            if (head.count)
                add_if_kernel(arena, (Phrase){head.items, head.items + head.count}, rule, &entries);
            skip_body(&text);
        }
        head.count = 0;
    }
    return entries;
}

static void emit_thunk(const EntryPoint *entry, int number, Buffer *out) {
    buffer_printf(out, "ACCC_SIM_BUILTIN void accc_sim_call_%d(void *const *accc_arguments) {\n    %s(", number,
                  entry->function);
    LIST_FOR (type, entry->value_types) {
        buffer_puts(out, type_index ? ", " : "");
        if (type)
            buffer_printf(out, "ACCC_SIM_VALUE(accc_arguments[%d], %s)", type_index, type);
        else
            buffer_printf(out, "ACCC_SIM_POINTER(accc_arguments[%d])", type_index);
    }
    buffer_puts(out, ");\n}\n");
}

/* Each array has a spare row, since an empty one is not valid. */
static void emit_parameters(const EntryPoint *entry, int number, Buffer *out) {
    buffer_printf(out, "static const AcccSimParameter accc_sim_parameters_%d[] = {", number);
    LIST_FOR (type, entry->value_types) {
        if (type)
            buffer_printf(out, "ACCC_SIM_VALUE_PARAMETER(%s), ", type);
        else
            buffer_puts(out, "ACCC_SIM_POINTER_PARAMETER, ");
    }
    buffer_puts(out, "{0}};\n");
}

void entry_points_emit_table(EntryPointList entries, Buffer *out) {
    LIST_FOR (entry, entries) {
        emit_thunk(&entry, entry_index, out);
        emit_parameters(&entry, entry_index, out);
    }
    buffer_puts(out, "static const AcccSimKernel accc_sim_kernels[] = {\n");
    LIST_FOR (entry, entries) {
        buffer_printf(out, "    {\"%s\", accc_sim_call_%d, %d, accc_sim_parameters_%d, %s},\n", entry.name, entry_index,
                      entry.value_types.count, entry_index, entry.max_threads);
    }
    buffer_printf(out, "    {0}};\nACCC_SIM_MODULE(%d, accc_sim_kernels)\n", entries.count);
}
