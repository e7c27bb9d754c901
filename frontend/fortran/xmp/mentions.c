/* Finds where aligned arrays are named. It reads the text, since the tree lacks input, output and much else. */
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

static const char *const inquiries[] = {"size", "shape", "lbound", "ubound", NULL};
static const char *const summaries[] = {"sum",    "product",   "maxval",  "minval",      "maxloc", "minloc",
                                        "count",  "any",       "all",     "norm2",       "matmul", "pack",
                                        "cshift", "transpose", "eoshift", "dot_product", NULL};
/* These take descriptors, for which Fortran may give the arrays themselves. */
static const char *const array_procedures[] = {"xmp_transpose", "xmp_matmul",    "xmp_gather",
                                               "xmp_scatter",   "xmp_pack",      "xmp_unpack",
                                               "xmp_sort_up",   "xmp_sort_down", NULL};
static const char *const value_clauses[] = {
    "if",   "async",  "wait",   "num_gangs", "num_workers", "vector_length", "device_num", "default_async",
    "gang", "worker", "vector", "cache",     NULL};
/* Those that generated code calls. */
static const char *const intrinsics[] = {"int",    "max",          "min",       "mod",        "size",    "lbound",
                                         "ubound", "storage_size", "allocated", "associated", "present", "null",
                                         NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

/* A parenthesis that is open. */
typedef struct Group {
    const char *callee; /* The name before it, or "". */
    int begin;          /* Of that name. */
} Group;

typedef struct Finder {
    Outliner *o;
    Line *line;
    Scanner s;
    int end;
    LIST(Group) groups;
    bool at_main_argument; /* The first, or the one with the keyword that inquiries have for it. */
} Finder;

/* The function that takes what is next as its main argument, or "". */
static const char *callee_of(const Finder *finder) {
    return finder->at_main_argument ? finder->groups.items[finder->groups.count - 1].callee : "";
}

static void note_mention(Outliner *o, Line *line, FXmpMention mention) {
    FXmpUnit *unit = line->outline.unit, *home = mention.array ? mention.array->home : NULL;
    LIST_PUSH(o->arena, line->outline.mentions, mention);
    if (!home || home->kind != FXMP_MODULE)
        return;
    LIST_FOR (module, unit->mentioned_modules)
        if (module == home)
            return;
    LIST_PUSH(o->arena, unit->mentioned_modules, home);
}

static bool is_intrinsic_here(const Finder *finder, const char *name) {
    const FEntity *entity = sema_find(finder->line->scope, name);
    return !entity || entity_has(entity, F_INTRINSIC);
}

static bool may_rebind(const Finder *finder, const FExpr *call, const FXmpVariable *array) {
    FFault fault = {0};
    const FExpr *resolved = resolve_subroutine_call(finder->line->scope, call, &fault);
    if (!resolved || resolved->kind != FX_CALL)
        return strncmp(call->spelling ? call->spelling : "", "move_alloc", strlen("move_alloc")) == 0;
    LIST_FOR (dummy, resolved->entity->members) {
        const FExpr *actual = dummy_index < resolved->arguments.count ? resolved->arguments.items[dummy_index] : NULL;
        if (actual && actual->kind == FX_NAME && map_get(&finder->o->variables, actual->entity) == array &&
            entity_is_indirect(dummy))
            return true;
    }
    return false;
}

static bool may_reallocate(const Line *line, const FXmpVariable *array) {
    const FExpr *value = resolve_expression(line->scope, line->action->expressions.items[1], &(FFault){0});
    return array->form == FXMP_ALLOCATABLE && !line->keeps_storage && line->outline.unit->can_call &&
           (!value || value->rank > 0);
}

static bool starts_one_of(FExprList objects, int count, int begin) {
    for (int i = 0; i < count; i++)
        if (objects.items[i]->begin == begin)
            return true;
    return false;
}

/* What the statement does to the storage of an allocatable or a pointer. */
static FXmpRole storage_role(const Finder *finder, const FXmpMention *mention, int begin) {
    const FStmt *statement = finder->line->action;
    if (!statement || mention->array->form < FXMP_ALLOCATABLE)
        return FXMP_REFERENCE;
    FExprList objects = statement->expressions;
    bool is_whole = !mention->subscripts.count;
    switch (statement->kind) {
    case FS_ALLOCATE:
        return starts_one_of(objects, objects.count, begin) ? FXMP_ALLOCATION : FXMP_REFERENCE;
    case FS_DEALLOCATE:
    case FS_NULLIFY:
        return starts_one_of(objects, objects.count, begin) ? FXMP_REBINDING : FXMP_REFERENCE;
    case FS_POINTER_ASSIGN:
        return starts_one_of(objects, 1, begin) ? FXMP_REBINDING : FXMP_REFERENCE;
    case FS_ASSIGN:
        return is_whole && starts_one_of(objects, 1, begin) && may_reallocate(finder->line, mention->array)
                   ? FXMP_REBINDING
                   : FXMP_REFERENCE;
    case FS_CALL:
        return is_whole && may_rebind(finder, objects.items[0], mention->array) ? FXMP_REBINDING : FXMP_REFERENCE;
    default:
        return FXMP_REFERENCE;
    }
}

static bool is_specification(const Line *line) {
    return line->outline.index < line->outline.unit->first_executable->index &&
           !(line->statement && line->statement->kind == FS_ASSIGN);
}

/* Of a mention that is all of an argument, an operand of a clause or a selector. */
static FXmpRole role_in_group(const Finder *finder, bool is_whole) {
    const char *callee = callee_of(finder), *outermost = finder->groups.items[0].callee;
    const FStmt *statement = finder->line->statement;
    if (is_among(callee, inquiries) && is_intrinsic_here(finder, callee))
        return FXMP_INQUIRY;
    if (is_whole && is_among(callee, summaries) && is_intrinsic_here(finder, callee))
        return FXMP_SUMMARY;
    if (finder->groups.count > 1)
        return FXMP_REFERENCE;
    if (finder->line->logical->sentinel == SENTINEL_ACC)
        return is_among(outermost, value_clauses) ? FXMP_REFERENCE : FXMP_OPERAND;
    if (is_whole && is_among(outermost, array_procedures))
        return FXMP_DESCRIPTOR;
    return is_whole && statement && statement->kind == FS_ASSOCIATE ? FXMP_SELECTOR : FXMP_REFERENCE;
}

static FXmpRole role_of(const Finder *finder, const FXmpMention *mention, const Scanner *after, int begin) {
    bool ends_item = finder->groups.count && (scan_at(after, ",") || scan_at(after, ")"));
    FXmpRole role = ends_item ? role_in_group(finder, !mention->subscripts.count) : FXMP_REFERENCE;
    if (role != FXMP_REFERENCE)
        return role;
    return finder->line->logical->sentinel == SENTINEL_XMP ? FXMP_COPIED : storage_role(finder, mention, begin);
}

static bool is_use(const Finder *finder, FXmpRole role) {
    static const char *const status_inquiries[] = {"allocated", "associated", NULL};
    if (is_among(callee_of(finder), status_inquiries))
        return false;
    return role == FXMP_REFERENCE || role == FXMP_SUMMARY || role == FXMP_OPERAND || role == FXMP_SELECTOR;
}

static void add_array(Finder *finder, FXmpMention mention, int begin) {
    Line *line = finder->line;
    Scanner after = finder->s;
    FExprList subscripts = after.at < finder->end && scan_at(&after, "(") ? scan_arguments(&after) : (FExprList){0};
    if (after.fault)
        return;
    LIST_FOR (subscript, subscripts)
        LIST_PUSH(finder->o->arena, mention.subscripts, fo_line_subscript(finder->o, line, subscript));
    mention.whole = fo_line_span(line, begin, after.at);
    mention.role = role_of(finder, &mention, &after, begin);
    bool is_declaration = is_specification(line) && !line->outline.sentinel;
    if (is_declaration && finder->groups.count && !mention.array->first_need &&
        mention.array->home == line->outline.unit)
        mention.array->first_need = &line->outline;
    if (!is_declaration || mention.role == FXMP_INQUIRY)
        note_mention(finder->o, line, mention);
    if (!is_declaration && is_use(finder, mention.role))
        LIST_PUSH(finder->o->arena, finder->o->outline->uses,
                  ((XmpUse){&mention.array->variable, mention.loc, line->outline.inside}));
}

static void add_descriptor(Finder *finder, FXmpMention mention) {
    Scanner after = finder->s;
    if (!scan_accept(&after, ")")) {
        diag_error(finder->o->diagnostics, mention.loc, "'xmp_desc_of' takes one name");
        return;
    }
    mention.role = FXMP_DESCRIPTOR;
    mention.whole = fo_line_span(finder->line, finder->groups.items[finder->groups.count - 1].begin, after.at);
    fo_import_object(finder->o, finder->line, mention.name);
    note_mention(finder->o, finder->line, mention);
}

static void note_library_name(const Finder *finder, const char *name) {
    Outliner *o = finder->o;
    FXmpUnit *unit = finder->line->outline.unit;
    if (strncmp(name, "xmp", strlen("xmp")) != 0 || strcmp(name, "xmp_desc_of") == 0 ||
        sema_find(finder->line->scope, name) || !module_lookup(module_open(o->compiled_modules, "xmp_lib"), name))
        return;
    LIST_FOR (known, unit->undeclared)
        if (strcmp(known, name) == 0)
            return;
    LIST_PUSH(o->arena, unit->undeclared, name);
}

static void note_name(Finder *finder, const char *name, int begin) {
    Outliner *o = finder->o;
    Line *line = finder->line;
    FXmpMention mention = {.loc = source_place_loc(line->logical->places[begin]),
                           .name = name,
                           .array = fo_find_aligned_array(o, line, name),
                           .name_span = fo_line_span(line, begin, finder->s.at)};
    if (strcmp(callee_of(finder), "xmp_desc_of") == 0 && !is_specification(line))
        add_descriptor(finder, mention);
    else if (mention.array)
        add_array(finder, mention, begin);
    else if (!(line->statement && line->statement->kind == FS_USE))
        note_library_name(finder, name);
    if (!line->outline.sentinel && !scan_at(&finder->s, "(") && is_among(name, intrinsics))
        map_put_name(o->arena, &o->hidden, name, o);
}

/* In parentheses, `name =` is the keyword of an argument. */
static bool accept_keyword(Finder *finder) {
    Scanner ahead = finder->s;
    const char *keyword = finder->groups.count ? scan_keyword(&ahead) : NULL;
    if (!keyword)
        return false;
    finder->s = ahead;
    finder->at_main_argument = strcmp(keyword, "array") == 0 || strcmp(keyword, "source") == 0;
    return true;
}

static void read_name(Finder *finder) {
    int begin = finder->s.at;
    const char *name = scan_name(&finder->s);
    note_name(finder, name, begin);
    finder->at_main_argument = scan_accept(&finder->s, "(");
    if (finder->at_main_argument)
        LIST_PUSH(finder->o->arena, finder->groups, ((Group){name, begin}));
}

static void read_other(Finder *finder) {
    Scanner *s = &finder->s;
    finder->at_main_argument = false;
    if (scan_peek(s) == '(')
        LIST_PUSH(finder->o->arena, finder->groups, ((Group){"", s->at}));
    finder->groups.count -= scan_peek(s) == ')' && finder->groups.count;
    if (span_dotted_word(scan_rest(s)))
        scan_advance(s, span_dotted_word(scan_rest(s)));
    else if (scan_accept(s, "%"))
        scan_name(s);
    else
        scan_skip_token(s);
}

static void find_between(Outliner *o, Line *line, int begin, int end) {
    Finder finder = {o, line, fo_line_scanner(o, line, begin), .end = end};
    size_t action = line->outline.action.begin - line->outline.code.begin;
    while (finder.s.at < end) {
        /* In fixed form no blank ends the word. */
        if ((size_t)finder.s.at == action && line->action && line->action->kind == FS_CALL)
            scan_accept(&finder.s, "call");
        if (!span_name(scan_rest(&finder.s)))
            read_other(&finder);
        else if (!accept_keyword(&finder))
            read_name(&finder);
    }
}

void fo_find_mentions(Outliner *o, Line *line) {
    Sentinel sentinel = line->logical->sentinel;
    bool is_format = line->statement && line->statement->other_kind == FO_FORMAT;
    if (sentinel != SENTINEL_XMP && sentinel != SENTINEL_OMP && !is_format &&
        &line->outline != line->outline.unit->header)
        find_between(o, line, 0, line->logical->length);
}

const char *fo_spell_with_ghosts(Outliner *o, Line *line, int begin, int end) {
    int first_new = line->outline.mentions.count;
    find_between(o, line, begin, end);
    XmpSpan rest = fo_line_span(line, begin, end);
    Buffer text = buffer_new(o->arena);
    for (int i = first_new; i < line->outline.mentions.count; i++) {
        FXmpMention *mention = &line->outline.mentions.items[i];
        if (mention->role != FXMP_INQUIRY)
            continue;
        buffer_append(&text, o->file->code + rest.begin, mention->name_span.begin - rest.begin);
        buffer_puts(&text, fxmp_ghost(o->arena, mention->array));
        rest.begin = mention->name_span.end;
        mention->role = FXMP_COPIED;
        mention->subscripts.count = 0;
    }
    buffer_append(&text, o->file->code + rest.begin, rest.end - rest.begin);
    return text.bytes;
}

void fo_list_usable_intrinsics(Outliner *o) {
    for (const char *const *name = intrinsics; *name; name++) {
        bool is_hidden = map_get_name(&o->hidden, *name);
        LIST_FOR (unit, o->file->units) {
            const FEntity *entity = sema_find(((ProgramUnit *)unit)->syntax->scope, *name);
            is_hidden |= entity && !entity_has(entity, F_INTRINSIC);
        }
        if (!is_hidden)
            LIST_PUSH(o->arena, o->file->intrinsics, *name);
    }
}
