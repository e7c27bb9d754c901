#include "translator/acc/captures.h"

#include "translator/acc/fortran_paths.h"
#include "translator/acc/lifetimes.h"
#include "translator/acc/range.h"
#include "translator/acc/uses.h"

/* The visible operands that start from one variable: the nearest of each sort, or NULL. */
typedef struct Clauses {
    const Naming *private, *firstprivate, *reduction;
    const Naming *data;   /* It names the variable itself, or elements of it. */
    const Naming *itself; /* It maps the variable, and not what that points to. */
    const Naming *member;
} Clauses;

typedef struct Subject {
    const AccUnit *acc;
    const Region *region;
    const Construct *construct;
    const Use *use;
    Clauses clauses;
} Subject;

static void keep_first(const Naming **slot, const Naming *naming) {
    if (!*slot)
        *slot = naming;
}

static Clauses find_clauses(const Outline *outline, const Construct *construct, const Symbol *variable) {
    PathNamings path = find_path_namings(construct, variable);
    Clauses clauses = {.data = path.itself, .member = path.parent};
    NamingList visible = visible_namings(outline, construct, variable);
    LIST_FOR (naming, visible) {
        ClauseKind kind = naming->clause->kind;
        Range range = range_of_naming(outline, naming);
        if (kind == CLAUSE_PRIVATE && !names_whole_variable(naming)) {
            keep_first(&clauses.member, naming);
        } else if (clause_privatises(naming->clause) || kind == CLAUSE_REDUCTION) {
            if (naming->construct == construct)
                keep_first(kind == CLAUSE_PRIVATE     ? &clauses.private
                           : kind == CLAUSE_REDUCTION ? &clauses.reduction
                                                      : &clauses.firstprivate,
                           naming);
        } else {
            keep_first(range.holder->kind == NODE_VAR ? &clauses.data : &clauses.member, naming);
            if (clause_maps(naming->clause) && range.holder->kind == NODE_VAR && !range_is_behind_pointer(&range))
                keep_first(&clauses.itself, naming);
        }
    }
    return clauses;
}

static const Naming *deciding_naming(const Clauses *clauses) {
    const Naming *by_precedence[] = {clauses->private, clauses->firstprivate, clauses->data, clauses->reduction,
                                     clauses->member};
    for (int i = 0; i < COUNT_OF(by_precedence); i++)
        if (by_precedence[i])
            return by_precedence[i];
    return NULL;
}

static bool holds_device_address(const Naming *naming) {
    return naming && (naming->clause->kind == CLAUSE_DEVICEPTR || naming->clause->kind == CLAUSE_USE_DEVICE);
}

/* A routine reaches a file-scope variable by name: here, or in another file if the variable is declared for that. */
static bool routine_may_write(const Subject *subject) {
    const Symbol *variable = subject->use->variable;
    return variable->is_file_scope && subject->region->uses->calls_functions && !type_is_const(variable->type) &&
           (map_get(&subject->acc->global_set, variable) ||
            (variable->storage == STORAGE_EXTERNAL && subject->acc->regions_need_import));
}

/* A temporary from outside the region often has no value yet, and then the host should not read it. */
static CaptureKind firstprivate_kind(const Subject *subject, CaptureKind kind) {
    bool needs_value = deciding_naming(&subject->clauses) ||
                       is_read_on_entry(subject->acc->lifetimes, subject->use->variable, subject->construct);
    return needs_value ? kind : CAPTURE_PRIVATE;
}

static CaptureKind pointer_kind(const Subject *subject) {
    if (holds_device_address(subject->clauses.data))
        return CAPTURE_DEVICE_POINTER;
    bool is_shared = subject->clauses.itself && !subject->clauses.firstprivate;
    return is_shared && subject->use->whole.is_written ? CAPTURE_OBJECT : firstprivate_kind(subject, CAPTURE_POINTER);
}

static CaptureKind scalar_kind(const Subject *subject, bool is_written) {
    const Use *use = subject->use;
    if (subject->clauses.firstprivate)
        return CAPTURE_VALUE;
    if (!subject->clauses.data && !subject->clauses.reduction) {
        if (subject->region->kind != REGION_KERNELS)
            return use->reduction && !use->is_written_outside_reductions ? CAPTURE_OBJECT
                                                                         : firstprivate_kind(subject, CAPTURE_VALUE);
        if (is_scratch_in(subject->acc->lifetimes, use->variable, subject->construct))
            return CAPTURE_PRIVATE;
    }
    bool may_be_aliased = subject->clauses.data && subject->region->uses->has_stray_stores &&
                          !type_is_const(use->variable->type) &&
                          address_may_escape(subject->acc->lifetimes, use->variable);
    bool may_change = is_written || may_be_aliased || holds_device_address(subject->clauses.data) ||
                      (use->variable->type->qualifiers & QUALIFIER_VOLATILE);
    return may_change ? CAPTURE_OBJECT : CAPTURE_READ_ONLY;
}

static CaptureKind capture_kind(const Subject *subject, bool is_written) {
    const Naming *firstprivate = subject->clauses.firstprivate;
    const Type *type = subject->use->variable->type;
    if (subject->use->variable->is_host_value)
        return CAPTURE_VALUE;
    if (subject->clauses.private || (!firstprivate && subject->use->whole.mentions == 0))
        return CAPTURE_PRIVATE;
    if (firstprivate && (firstprivate->reference->kind != NODE_VAR || !type_is_scalar(type)))
        return CAPTURE_FIRSTPRIVATE_DATA;
    if (type->kind == TYPE_POINTER)
        return pointer_kind(subject);
    return type_is_arithmetic(type) ? scalar_kind(subject, is_written) : CAPTURE_OBJECT;
}

static void add_capture(Arena *arena, Region *region, Capture value) {
    Capture *capture = ARENA_NEW(arena, Capture);
    *capture = value;
    capture->argument = capture->kind == CAPTURE_PRIVATE ? -1 : region->argument_count++;
    LIST_PUSH(arena, region->captures, capture);
}

/* Some compilers take a sum with no clause for a reduction, so programs that were never tried elsewhere have them. */
static void check_implicit_capture(const Subject *subject, CaptureKind kind) {
    Diagnostics *diagnostics = subject->acc->unit->diagnostics;
    const Use *use = subject->use;
    if (default_is(subject->construct, "none"))
        diag_error(diagnostics, use->first_access->loc, "'%s' needs a data clause under default(none)",
                   symbol_title(use->variable));
    else if (kind == CAPTURE_VALUE && use->updating_mentions == use->whole.mentions)
        diag_warning(diagnostics, use->first_access->loc,
                     "the result in '%s' is lost, since it is firstprivate; give the compute construct a reduction or "
                     "copy clause for it",
                     symbol_title(use->variable));
}

/* A named constant or a bound is no variable to the user, and cannot be in a clause. */
static bool is_fortran_constant(const AccUnit *acc, const Symbol *symbol) {
    return symbol->is_host_value || (acc_is_fortran(acc) && type_is_const(symbol->type) && symbol->definition);
}

static void capture_variable(const AccUnit *acc, Region *region, const Use *use) {
    const Construct *construct = construct_of(acc->outline, region->node);
    Subject subject = {acc, region, construct, use, find_clauses(acc->outline, construct, use->variable)};
    const Naming *naming = deciding_naming(&subject.clauses);
    bool is_written = use->whole.is_written || routine_may_write(&subject);
    CaptureKind kind = capture_kind(&subject, is_written);
    if (!naming && use->first_access && !is_fortran_constant(acc, use->variable))
        check_implicit_capture(&subject, kind);
    add_capture(acc->unit->arena, region,
                (Capture){.kind = kind,
                          .symbol = use->variable,
                          .reference = naming ? naming->reference : NULL,
                          .owner = naming ? naming->construct->node : NULL,
                          .is_written = is_written || kind == CAPTURE_PRIVATE});
}

static void capture_extents(Arena *arena, Region *region, const Use *use, Map *captured) {
    Symbol *variable = use->variable;
    const Type *type = use->needs_extent && parameter_array(variable) ? variable->written_type : variable->type;
    for (int depth = 0; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY; type = type->base, depth++) {
        const Node *extent = type->length_expression;
        if (extent && !map_get(captured, extent)) {
            map_put(arena, captured, extent, variable);
            add_capture(arena, region,
                        (Capture){.kind = CAPTURE_EXTENT, .symbol = variable, .extent = extent, .extent_depth = depth});
        }
    }
}

void find_captures(const AccUnit *acc, Region *region) {
    region->uses = find_uses(acc->outline, construct_of(acc->outline, region->node));
    Map captured_extents = {0};
    LIST_FOR (use, region->uses->in_order)
        capture_variable(acc, region, use);
    LIST_FOR (use, region->uses->in_order)
        capture_extents(acc->unit->arena, region, use, &captured_extents);
}
