#include "backends/common/entry_points.h"

#include <ctype.h>
#include <string.h>

typedef struct Word {
    const char *text;
    size_t length; /* 0 at the end of the text. */
} Word;

typedef LIST(Word) WordList;

/* Words from `first` up to, and without, `end`. */
typedef struct Phrase {
    const Word *first, *end;
} Phrase;

/* Whether the word is one of `choices`, each of which has a space on both sides. */
static bool is_any(const Word *word, const char *choices) {
    for (const char *space = choices; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word->text, word->length) == 0 && space[1 + word->length] == ' ')
            return true;
    return false;
}

static bool is(const Word *word, const char *text) {
    return word->length == strlen(text) && memcmp(word->text, text, word->length) == 0;
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool is_name(const Word *word) {
    return is_name_byte(word->text[0]) && !isdigit((unsigned char)word->text[0]);
}

static const char *skip_line(const char *text) {
    for (; *text && *text != '\n'; text++)
        if (text[0] == '\\' && text[1])
            text++;
    return text;
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        if (isspace((unsigned char)*text)) {
            text++;
        } else if (*text == '#' || (text[0] == '/' && text[1] == '/')) {
            text = skip_line(text);
        } else if (text[0] == '/' && text[1] == '*') {
            const char *close = strstr(text + 2, "*/");
            text = close ? close + 2 : strchr(text, '\0');
        } else {
            return text;
        }
    }
}

static const char *skip_literal(const char *text) {
    char quote = *text++;
    for (; *text && *text != quote && *text != '\n'; text++)
        if (text[0] == '\\' && text[1])
            text++;
    return *text == quote ? text + 1 : text;
}

static Word read_word(const char **cursor) {
    const char *start = skip_blanks(*cursor), *end = start;
    if (*start == '"' || *start == '\'') {
        end = skip_literal(start);
    } else if (is_name_byte(*start)) {
        bool is_number = isdigit((unsigned char)*start);
        while (is_name_byte(*end) || (is_number && (*end == '\'' || *end == '.')))
            end++;
    } else if (*start) {
        end += start[0] == ':' && start[1] == ':' ? 2 : 1;
    }
    *cursor = end;
    return (Word){start, (size_t)(end - start)};
}

static void skip_body(const char **cursor) {
    for (int depth = 1; depth > 0;) {
        Word word = read_word(cursor);
        if (!word.length)
            return;
        depth += is(&word, "{") - is(&word, "}");
    }
}

/* The word after `word`, or after the whole group if it opens one. Angle brackets count only outside the others. */
static const Word *step_over(const Word *word, const Word *end) {
    if (!is_any(word, " ( [ < "))
        return word + 1;
    int brackets = 0, angles = 0;
    do {
        if (brackets == 0)
            angles += is(word, "<") - is(word, ">");
        brackets += is_any(word, " ( [ ") - is_any(word, " ) ] ");
        word++;
    } while (word < end && (brackets > 0 || angles > 0));
    return word;
}

/* The first word outside all groups that is one of `choices`, or the phrase's end. */
static const Word *find_any(Phrase phrase, const char *choices) {
    const Word *word = phrase.first;
    while (word < phrase.end && !is_any(word, choices))
        word = step_over(word, phrase.end);
    return word;
}

static bool has_any(Phrase phrase, const char *choices) {
    return find_any(phrase, choices) < phrase.end;
}

static Phrase inside_group(const Word *open, const Word *end) {
    const Word *after = step_over(open, end);
    return (Phrase){open + 1, after > open + 1 ? after - 1 : after};
}

static const char *spell(Arena *arena, Phrase phrase) {
    Buffer text = buffer_new(arena);
    for (const Word *word = phrase.first; word < phrase.end; word++) {
        bool was_spaced = word > phrase.first && word[-1].text + word[-1].length != word->text;
        buffer_printf(&text, "%s%.*s", was_spaced ? " " : "", (int)word->length, word->text);
    }
    return text.bytes;
}

/* Leaves out the words that say nothing of a type or a name, with the groups that follow them. */
static Phrase without_decoration(Arena *arena, Phrase phrase) {
    WordList kept = {0};
    for (const Word *word = phrase.first; word < phrase.end;) {
        bool has_next = word + 1 < phrase.end;
        if (has_next && is_any(word, " __attribute__ __launch_bounds__ ")) {
            word = step_over(word + 1, phrase.end);
        } else if (has_next && is(word, "[") && is(word + 1, "[")) {
            word = step_over(word, phrase.end);
        } else {
            if (!is_any(word, " const volatile register restrict __restrict __restrict__ "))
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
    const Word *last = parameter.end - 1;
    bool is_named = last > parameter.first && is_name(last) && !is_any(last - 1, " struct union enum class :: ") &&
                    !is_any(last, " char short int long float double signed unsigned _Complex __int128 ");
    return spell(arena, (Phrase){parameter.first, is_named ? last : parameter.end});
}

static StringList read_parameters(Arena *arena, Phrase parameters) {
    StringList types = {0};
    if (parameters.end - parameters.first == 1 && is(parameters.first, "void"))
        return types;
    while (parameters.first < parameters.end) {
        const Word *comma = find_any(parameters, " , ");
        LIST_PUSH(arena, types, value_type(arena, (Phrase){parameters.first, comma}));
        parameters.first = comma < parameters.end ? comma + 1 : comma;
    }
    return types;
}

static const char *read_max_threads(Arena *arena, Phrase head) {
    const Word *bounds = find_any(head, " __launch_bounds__ ");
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
    const Word *open = find_any(plain, " ( ");
    if (open == plain.end || open == plain.first || !is_name(open - 1))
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
    WordList head = {0};
    for (Word word = read_word(&text); word.length; word = read_word(&text)) {
        if (!is_any(&word, " { } ; ")) {
            LIST_PUSH(arena, head, word);
            continue;
        }
        bool opens_linkage_block = head.count == 2 && is(&head.items[0], "extern");
        if (is(&word, "{") && !opens_linkage_block) {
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
