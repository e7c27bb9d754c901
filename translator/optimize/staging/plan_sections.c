/* Finds the stages for the sections of cache directives, and the reads that each serves. */
#include "translator/optimize/staging/control_flow.h"
#include "translator/optimize/staging/plan.h"

#include <math.h>

/* A section is surveyed as a read inside one more loop for each of its dimensions. */
typedef struct Section {
    Survey *survey;
    IrStmt *cache;
    const char *obstacle;
    bool is_written, has_lost_read;
    Site site;
    Box box;
    CounterList subscripts;
    ExpandedList low, high; /* The coordinates of its corners in one iteration. */
    Sweep *sweep;
    StageList stages; /* One for each member of the elements that is read. */
} Section;

typedef LIST(Section *) SectionList;

static bool add_dimension(Section *section, IrStmt *cache, const Site *first, IrExpr *next, IrExpr *length) {
    Survey *survey = section->survey;
    IrBuilder b = survey->b;
    const Site *neighbour = site_at(survey, cache, ir_dereference(b, next));
    if (!neighbour || !ir_same_expression(neighbour->touch.base, first->touch.base))
        return false;
    Expanded known = expanded_of(b, surveyed_value(survey, length));
    Expanded stride = expanded_add(b, neighbour->offset, -1, first->offset);
    if (expanded_is_number(known) && expanded_constant(known) == 1)
        return true;
    Counter *counter = add_counter(survey, (Counter){.count = expanded_value(b, known, length->type)});
    LIST_PUSH(b.module->arena, section->subscripts, counter);
    section->site.route = route_through(b, (Route){.outer = section->site.route, .counter = counter});
    section->site.offset =
        expanded_add(b, section->site.offset, 1, expanded_product(b, expanded_of(b, counter->position), stride));
    return true;
}

static void find_corners(Section *section, ExpandedList coordinates) {
    IrBuilder b = section->survey->b;
    LIST_FOR (coordinate, coordinates) {
        Expanded spans[2] = {{0}, {0}};
        LIST_FOR (counter, section->subscripts) {
            int64_t factor =
                expanded_constant(expanded_divide(b, &coordinate, expanded_of(b, counter->position), true));
            spans[factor > 0] =
                expanded_add(b, spans[factor > 0], factor, expanded_plus(b, expanded_of(b, counter->count), -1));
        }
        LIST_PUSH(b.module->arena, section->low, expanded_add(b, coordinate, 1, spans[0]));
        LIST_PUSH(b.module->arena, section->high, expanded_add(b, coordinate, 1, spans[1]));
    }
}

/* Returns why it cannot be staged, or NULL. */
static const char *survey_section(Section *section, IrStmt *cache, const Lifetime *lifetime) {
    const Survey *survey = section->survey;
    IrBuilder b = survey->b;
    IrExpr *const *arguments = cache->arguments.items;
    const char *irregular = "its place does not move in even steps with the loops that share it";
    const Site *first = site_at(survey, cache, ir_dereference(b, arguments[0]));
    if (!first)
        return irregular;
    section->is_written = is_written(survey, lifetime, first->touch.base);
    if (section->is_written)
        return "it is written here";
    section->site = *first;
    for (int i = 1; i < cache->arguments.count; i += 2)
        if (!add_dimension(section, cache, first, arguments[i], arguments[i + 1]))
            return "its rows are not one block of memory";
    ExpandedList coordinates;
    int64_t rest;
    if (!box_around(survey, &section->site, &section->box) ||
        !find_coordinates(b, &section->box, &section->site, true, &coordinates, &rest))
        return irregular;
    section->box = box_grown(b, &section->box, section->site.route, coordinates);
    if (isinf(box_volume(&section->box)))
        return "no bound on its size is known at compile time";
    section->sweep = sweep_of(survey, section->site.route, coordinates);
    if (!section->sweep || !section->sweep->is_exact)
        return "the threads of a gang may not all reach the directive";
    find_corners(section, coordinates);
    return NULL;
}

typedef enum Placement { OUTSIDE, PERHAPS_INSIDE, INSIDE } Placement;

static Placement placement_of(const Section *section, const Read *read) {
    IrBuilder b = section->survey->b;
    CounterList counters = counters_on(b, read->site->route);
    Placement placement = INSIDE;
    LIST_FOR (coordinate, read->coordinates) {
        Expanded margins[] = {expanded_add(b, coordinate, -1, section->low.items[coordinate_index]),
                              expanded_add(b, section->high.items[coordinate_index], -1, coordinate)};
        for (int i = 0; i < COUNT_OF(margins); i++) {
            Bounds margin = bounds_of(b, margins[i], counters);
            if (margin.high < 0)
                return OUTSIDE;
            placement = margin.low < 0 ? PERHAPS_INSIDE : placement;
        }
    }
    return placement;
}

static Stage *stage_for_member(Section *section, const IrType *type, int64_t offset) {
    IrBuilder b = section->survey->b;
    Box box = section->box;
    box.anchor = expanded_plus(b, box.anchor, offset);
    LIST_FOR (stage, section->stages)
        if (ir_same_type(stage->type, type) && expanded_equals(b, stage->box.anchor, box.anchor))
            return stage;
    Stage *stage = new_stage(section->survey, type, box);
    stage->section = section->sweep;
    LIST_PUSH(b.module->arena, section->stages, stage);
    return stage;
}

typedef struct Match {
    Section *section;
    Placement placement;
    Read read;
    int64_t member; /* The offset in an element. */
} Match;

/* Where rows have a constant length, only trying tells whether an offset belongs to this row or to the next. */
static void try_section(Section *section, const Site *site, Match *best) {
    for (int rounds_down = 0; rounds_down < 2 && best->placement != INSIDE; rounds_down++) {
        Match match = {section, .read = {.site = site}};
        if (!find_coordinates(section->survey->b, &section->box, site, rounds_down, &match.read.coordinates,
                              &match.member) ||
            match.member < 0 || match.member + site->touch.place->type->size > section->site.touch.place->type->size)
            continue;
        match.placement = placement_of(section, &match.read);
        match.read.is_checked = match.placement != INSIDE;
        *best = match.placement > best->placement ? match : *best;
    }
}

static void serve_read(SectionList sections, const Site *site, const Lifetime *lifetime) {
    Match best = {.placement = OUTSIDE};
    LIST_FOR (section, sections) {
        if (section->obstacle || !ir_same_expression(site->touch.base, section->box.base))
            continue;
        if (section->cache->cache->is_read_only || can_outlive_stores(section->survey, lifetime, site))
            try_section(section, site, &best);
        else
            section->has_lost_read = true;
    }
    if (best.section)
        add_read(stage_for_member(best.section, site->touch.place->type, best.member), best.read);
}

/* Programs name sections that reach past the array at its ends, and guard only the reads. So what is sure to be read is
 * loaded if there is any, else what may be read, and all of the section only if no read is seen to walk through it. */
static void choose_patches(Stage *stage) {
    LIST(Patch) patches = {0};
    bool has_exact = false, has_unknown = false, has_guide = false;
    LIST_FOR (read, stage->reads) {
        Patch patch = patch_of(stage, read, patches.items, patches.count);
        LIST_PUSH(stage->survey->b.module->arena, patches, patch);
        has_exact |= patch.sweep && patch.sweep->is_exact;
        has_unknown |= !patch.sweep;
        LIST_FOR (coordinate, read->coordinates)
            has_guide |= patch.sweep && !read->is_checked && !expanded_is_number(coordinate);
    }
    stage->may_overhang = true;
    if (has_unknown && !has_guide)
        return;
    LIST_FOR (patch, patches)
        if (patch.sweep && patch.sweep->is_exact == has_exact)
            add_patch(stage, patch);
    if (stage->patches.count > MOST_PATCHES) {
        stage->patches.count = 0;
        return;
    }
    stage->may_overhang = !has_exact;
    stage->patches_are_in_section = has_exact;
    LIST_FOR (patch, patches) {
        Read *read = stage->reads.items[patch_index];
        if (patch.sweep && patch.sweep->is_exact == has_exact)
            stage->patches_are_in_section &= !read->is_checked;
        else
            read->is_checked = true;
    }
}

static void settle_section(Plan *plan, const Section *section, const Lifetime *lifetime, StageList *stages) {
    Arena *arena = section->survey->b.module->arena;
    const IrCache *cache = section->cache->cache;
    double bytes = 0, taken = 0;
    bool could_fault = false;
    LIST_FOR (stage, section->stages) {
        choose_patches(stage);
        could_fault |= stage->may_overhang && !has_known_mapping(stage->box.base);
        bytes += stage_bytes(stage);
        taken += footprint_of(stage);
    }
    const char *reason = section->obstacle          ? section->obstacle
                         : taken > plan->bytes_left ? describe_shortage(arena, plan, taken)
                         : could_fault              ? "it may reach past the array, whose ends are not known here"
                         : section->stages.count    ? NULL
                         : section->has_lost_read   ? "a call or a store before its reads may change it"
                                                    : "no read after it is seen to lie in it";
    if (reason) {
        add_note(plan, arena, section->cache, "'%s' is not cached: %s", cache->text,
                 plan->obstacle && !section->is_written ? plan->obstacle : reason);
        return;
    }
    LIST_FOR (stage, section->stages)
        accept_stage(plan, stage, cache->is_read_only ? NULL : lifetime, stages);
    add_note(plan, arena, section->cache, "'%s' is cached in %.0f bytes of local memory, as %s elements%s", cache->text,
             bytes, describe_shape(arena, section->stages.items[0]), describe_checks(arena, section->stages));
}

void plan_sections(Plan *plan, Survey *survey, const CacheGroup *group, const Lifetime *lifetime, StageList *stages) {
    Arena *arena = survey->b.module->arena;
    SectionList sections = {0};
    LIST_FOR (cache, group->caches) {
        if (cache->cache->variable)
            continue;
        Section *section = ARENA_NEW(arena, Section);
        *section = (Section){.survey = survey, .cache = cache};
        section->obstacle = survey_section(section, cache, lifetime);
        LIST_PUSH(arena, sections, section);
    }
    Lifetime scope = lifetime_of(survey, &group->scope);
    LIST_FOR (site, survey->reads)
        if (map_get(&scope.numbers, site->touch.statement) && !is_claimed(plan, site))
            serve_read(sections, site, lifetime);
    LIST_FOR (section, sections)
        settle_section(plan, section, lifetime, stages);
}

CacheGroup cache_group_at(Arena *arena, const IrBlock *block, int first) {
    CacheGroup group = {0};
    for (; first < block->statements.count && block->statements.items[first]->kind == IR_CACHE; first++)
        LIST_PUSH(arena, group.caches, block->statements.items[first]);
    int count = statements_before_entry(arena, block, first);
    for (int i = 0; i < count; i++)
        LIST_PUSH(arena, group.scope.statements, block->statements.items[first + i]);
    return group;
}
