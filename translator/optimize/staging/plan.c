/* What the two kinds of planning share: which reads are taken, how much memory is left, and what -Minfo will say. */
#include "translator/optimize/staging/plan.h"

typedef LIST(const Site *) Claims;

void add_note(Plan *plan, Arena *arena, const IrStmt *about, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(arena, plan->notes, ((Note){about, arena_vformat(arena, format, arguments)}));
    va_end(arguments);
}

const char *describe_shortage(Arena *arena, const Plan *plan, double bytes) {
    return arena_format(arena, "it needs %.0f bytes of local memory, and %.0f are left", bytes, plan->bytes_left);
}

bool is_claimed(const Plan *plan, const Site *site) {
    const Claims *claims = map_get(&plan->claims, site->touch.statement);
    if (claims)
        LIST_FOR (claim, *claims)
            if (claim->touch.place == site->touch.place)
                return true;
    return false;
}

static void claim(Plan *plan, Arena *arena, const Site *site) {
    Claims *claims = map_get(&plan->claims, site->touch.statement);
    if (!claims) {
        claims = ARENA_NEW(arena, Claims);
        map_put(arena, &plan->claims, site->touch.statement, claims);
    }
    LIST_PUSH(arena, *claims, site);
}

static bool is_same_place(const Site *a, const Site *b) {
    return a->touch.statement == b->touch.statement && a->touch.place == b->touch.place;
}

/* Expressions are shared, so one replacement serves all mentions of a place in a statement, under any conditions. */
static bool is_safe_at_all_mentions(const Stage *stage, const Site *site) {
    int unchecked = 0, mentions = 0;
    LIST_FOR (read, stage->reads) {
        if (!is_same_place(read->site, site) || read->is_checked)
            continue;
        if (!read->site->touch.guards)
            return true;
        unchecked++;
    }
    LIST_FOR (other, stage->survey->reads)
        mentions += is_same_place(other, site);
    return unchecked == mentions;
}

double footprint_of(const Stage *stage) {
    return stage_bytes(stage) + (double)stage->type->alignment;
}

void accept_stage(Plan *plan, Stage *stage, const Lifetime *lifetime_or_null, StageList *stages) {
    Arena *arena = stage->survey->b.module->arena;
    LIST_FOR (read, stage->reads) {
        read->is_checked = !is_safe_at_all_mentions(stage, read->site);
        claim(plan, arena, read->site);
    }
    if (lifetime_or_null)
        watch_stores(stage, lifetime_or_null);
    plan->bytes_left -= footprint_of(stage);
    LIST_PUSH(arena, *stages, stage);
}

const char *describe_checks(Arena *arena, StageList stages) {
    int checked = 0;
    bool is_watched = false, may_overhang = false;
    LIST_FOR (stage, stages) {
        may_overhang |= stage->may_overhang;
        is_watched |= stage->watched.count > 0;
        LIST_FOR (read, stage->reads)
            checked += read->is_checked;
    }
    return arena_format(
        arena, "%s%s%s",
        checked ? arena_format(arena, "; %d read%s tested at run time", checked, checked == 1 ? " is" : "s are") : "",
        is_watched ? "; stores that may alias it are tested at run time" : "",
        may_overhang ? "; only where all of it lies in memory that the runtime allocated" : "");
}

const char *describe_shape(Arena *arena, const Stage *stage) {
    Buffer text = buffer_new(arena);
    LIST_FOR (axis, stage->box.axes)
        buffer_printf(&text, "%s%lld", axis_index ? " x " : "", (long long)axis_length(axis));
    return text.length ? text.bytes : "1";
}

Stage *new_stage(const Survey *survey, const IrType *type, Box box) {
    Stage *stage = ARENA_NEW(survey->b.module->arena, Stage);
    *stage = (Stage){survey, type, .box = box};
    return stage;
}

void add_read(Stage *stage, Read model) {
    Arena *arena = stage->survey->b.module->arena;
    Read *read = ARENA_NEW(arena, Read);
    *read = model;
    LIST_PUSH(arena, stage->reads, read);
}
