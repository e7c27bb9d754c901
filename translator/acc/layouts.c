#include "translator/acc/layouts.h"

#include "translator/acc/range.h"
#include "xcodeml/support/buffer.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_NUMBER = 1 << 20, WORD_FOR_MAX = 0, WORD_FOR_NO_NUMBER = -1 };

/* The clauses that name an array, or that name none. */
typedef struct Candidate {
    ArrayLayout shape;
    bool has_separate_rows;
    LIST(const Clause *) clauses;
} Candidate;

typedef struct Finder {
    Arena *arena;
    Diagnostics *diagnostics;
    bool is_fortran;
    const Directive *directive;
    LIST(Candidate *) candidates;
} Finder;

/* Without blanks, and without the subscripts at its end. */
static const char *name_of(const Finder *finder, const char *spelling) {
    Buffer name = buffer_new(finder->arena);
    for (const char *at = spelling; *at && *at != '[' && (*at != '(' || !finder->is_fortran); at++)
        if (*at != ' ')
            buffer_putc(&name, finder->is_fortran ? (char)tolower((unsigned char)*at) : *at);
    return name.bytes;
}

static void add_extent(ArrayLayout *shape, int64_t extent) {
    if (shape->rank < LAYOUT_MAX_RANK)
        shape->extents[shape->rank] = extent > 0 ? extent : 0;
    shape->rank++;
}

static void measure(Candidate *candidate, const Range *range) {
    LIST_FOR (dimension, range->dimensions) {
        int64_t extent = dimension->is_single;
        if (dimension->length && !node_constant_integer(dimension->length, &extent))
            extent = 0;
        else if (!dimension->length && !dimension->is_single && !dimension->lower && dimension->array)
            extent = dimension->array->length;
        add_extent(&candidate->shape, extent);
        candidate->has_separate_rows |= dimension->is_indirect;
    }
    if (range->is_target)
        add_extent(&candidate->shape, 0);
    for (const Type *type = range->element; type && type->kind == TYPE_ARRAY; type = type->base)
        add_extent(&candidate->shape, type->length);
}

static int rank_in_fortran(const Naming *naming) {
    LIST_FOR (operand, naming->clause->operands)
        if (operand->expression == naming->reference)
            return operand->rank;
    return 0;
}

static void add_candidate(Finder *finder, const Outline *outline, const Naming *naming) {
    Candidate *candidate = ARENA_NEW(finder->arena, Candidate);
    ArrayLayout *shape = &candidate->shape;
    *shape = (ArrayLayout){.name = name_of(finder, naming->reference->spelling), .reference = naming->reference};
    Range range = range_of_naming(outline, naming);
    measure(candidate, &range);
    /* Fortran's tree has the whole array, and perhaps with one dimension for all. */
    if (finder->is_fortran && (shape->rank != rank_in_fortran(naming) || strchr(naming->reference->spelling, '(')))
        *shape = (ArrayLayout){.name = shape->name, .reference = shape->reference, .rank = rank_in_fortran(naming)};
    LIST_PUSH(finder->arena, finder->candidates, candidate);
}

static int bracket_count(const Clause *clause) {
    int count = 0;
    LIST_FOR (operand, clause->operands)
        count += operand->role == OPERAND_BRACKET;
    return count;
}

static int64_t value_of(const Operand *operand) {
    int64_t value = WORD_FOR_MAX;
    if (operand->expression)
        node_constant_integer(operand->expression, &value);
    return value;
}

static void check_number(const Finder *finder, const Clause *clause, const Operand *operand) {
    const char *name = clause_name(clause->kind);
    int64_t value;
    if (!node_constant_integer(operand->expression, &value))
        diag_error(finder->diagnostics, operand->loc, "a number in '%s' must be an integer constant", name);
    else if (clause->kind == CLAUSE_SHADOW && value < 0)
        diag_error(finder->diagnostics, operand->loc, "the width of a halo cannot be negative");
    else if (clause->kind != CLAUSE_SHADOW && (value < 1 || (value & (value - 1))))
        diag_error(finder->diagnostics, operand->loc, "a number in '%s' must be a power of two or MAX, but it is %lld",
                   name, (long long)value);
    else if (value > LARGEST_NUMBER)
        diag_error(finder->diagnostics, operand->loc, "a number in '%s' can be at most %d", name, LARGEST_NUMBER);
}

/* NULL if the clause can apply to it. */
static const char *misfit_of(const Finder *finder, const Candidate *candidate, const Clause *clause) {
    int rank = candidate->shape.rank, brackets = bracket_count(clause);
    if (rank == 0)
        return "is not an array";
    if (rank > LAYOUT_MAX_RANK)
        return arena_format(finder->arena, "has more than %d dimensions", LAYOUT_MAX_RANK);
    if (brackets > rank || (brackets < rank && clause->kind == CLAUSE_SHADOW))
        return arena_format(finder->arena, "has %d dimension%s, but '%s' gives %d", rank, rank == 1 ? "" : "s",
                            clause_name(clause->kind), brackets);
    return NULL;
}

static bool names_arrays(const Clause *clause) {
    return clause_operand(clause, OPERAND_PLAIN);
}

static void apply(const Finder *finder, Candidate *candidate, const Clause *clause, Location loc) {
    LIST_FOR (other, candidate->clauses)
        if (other->kind == clause->kind && other->device_type == clause->device_type &&
            names_arrays(other) == names_arrays(clause))
            diag_error(finder->diagnostics, loc, "'%s' is given twice for '%s'", clause_name(clause->kind),
                       candidate->shape.name);
    if (candidate->has_separate_rows)
        diag_warning(finder->diagnostics, loc, "'%s' has no effect on '%s', whose rows are separate arrays",
                     clause_name(clause->kind), candidate->shape.name);
    else
        LIST_PUSH(finder->arena, candidate->clauses, clause);
}

static void apply_to_all(const Finder *finder, const Clause *clause) {
    bool has_applied = false;
    LIST_FOR (candidate, finder->candidates)
        has_applied |= !misfit_of(finder, candidate, clause);
    bool has_arrays = false;
    LIST_FOR (candidate, finder->candidates) {
        const char *misfit = misfit_of(finder, candidate, clause);
        has_arrays |= candidate->shape.rank > 0;
        if (!misfit)
            apply(finder, candidate, clause, clause->loc);
        else if (candidate->shape.rank > 0 && has_applied)
            diag_warning(finder->diagnostics, clause->loc, "'%s' %s, so it is left out", candidate->shape.name, misfit);
        else if (candidate->shape.rank > 0)
            diag_error(finder->diagnostics, clause->loc, "'%s' %s", candidate->shape.name, misfit);
    }
    if (!has_arrays)
        diag_error(finder->diagnostics, clause->loc, "'%s' needs an array in a data clause of this directive",
                   clause_name(clause->kind));
}

/* Returns the array's rank, or 0 after an error. */
static int apply_to_named(const Finder *finder, const Clause *clause, const Operand *operand) {
    LIST_FOR (candidate, finder->candidates) {
        if (strcmp(candidate->shape.name, operand->word) != 0)
            continue;
        const char *misfit = misfit_of(finder, candidate, clause);
        if (misfit)
            diag_error(finder->diagnostics, operand->loc, "'%s' %s", operand->word, misfit);
        else
            apply(finder, candidate, clause, operand->loc);
        return misfit ? 0 : candidate->shape.rank;
    }
    diag_error(finder->diagnostics, operand->loc, "'%s' in '%s' must be in a data clause of this directive",
               operand->word, clause_name(clause->kind));
    return 0;
}

static bool names_type(const Clause *device_type, const char *name) {
    LIST_FOR (operand, device_type->operands)
        if (strcmp(operand->word, name) == 0)
            return true;
    return false;
}

static bool names_generation(const Clause *device_type, int generation) {
    return names_type(device_type, "mncore") || names_type(device_type, generation == 1 ? "mn_core" : "mn_core2");
}

static void read_clause(const Finder *finder, const Clause *clause) {
    const Clause *limit = clause->device_type;
    if (limit && !names_generation(limit, 1) && !names_generation(limit, 2) && !names_type(limit, "*"))
        diag_warning(finder->diagnostics, clause->loc,
                     "'%s' has no effect, since its 'device_type' names neither MN_Core nor MN_Core2",
                     clause_name(clause->kind));
    int common_rank = 0;
    LIST_FOR (operand, clause->operands) {
        int rank = operand->role == OPERAND_PLAIN ? apply_to_named(finder, clause, operand) : 0;
        if (rank && common_rank && rank != common_rank && bracket_count(clause))
            diag_error(
                finder->diagnostics, operand->loc,
                "'%s' differs in rank from the array before it, so they cannot share a split; part them with ';'",
                operand->word);
        common_rank = rank ? rank : common_rank;
        if (operand->expression)
            check_number(finder, clause, operand);
    }
    if (!names_arrays(clause))
        apply_to_all(finder, clause);
}

/* Of those that hold, the one with the most goes first: a device type counts for more than a name. 0 if it does not. */
static int weight_of(const Finder *finder, const Clause *clause, int generation) {
    bool is_named = false;
    LIST_FOR (other, finder->directive->clauses)
        is_named |= other->kind == CLAUSE_DEVICE_TYPE && names_generation(other, generation);
    const Clause *limit = clause->device_type;
    if (limit && !(is_named ? names_generation(limit, generation) : names_type(limit, "*")))
        return 0;
    return 1 + names_arrays(clause) + 2 * (limit != NULL);
}

static void add_words(const Finder *finder, ArrayLayout *layout, const Clause *clause) {
    int64_t below[LAYOUT_MAX_RANK], above[LAYOUT_MAX_RANK] = {0};
    for (int i = 0; i < LAYOUT_MAX_RANK; i++)
        below[i] = bracket_count(clause) ? WORD_FOR_MAX : WORD_FOR_NO_NUMBER;
    int last = -1;
    LIST_FOR (operand, clause->operands) {
        if (operand->role == OPERAND_BRACKET)
            below[++last] = value_of(operand);
        if (operand->role != OPERAND_PLAIN && last >= 0)
            above[last] = value_of(operand);
    }
    LIST_PUSH(finder->arena, layout->words, clause->kind - CLAUSE_L2);
    for (int i = 0; i < layout->rank; i++) {
        int written = layout->is_reversed ? layout->rank - 1 - i : i;
        LIST_PUSH(finder->arena, layout->words, below[written]);
        if (clause->kind == CLAUSE_SHADOW)
            LIST_PUSH(finder->arena, layout->words, above[written]);
    }
}

static ArrayLayout *layout_for(const Finder *finder, const Candidate *candidate, int generation) {
    ArrayLayout *layout = ARENA_NEW(finder->arena, ArrayLayout);
    *layout = candidate->shape;
    layout->generation = generation;
    layout->is_reversed = finder->is_fortran;
    LIST_FOR (clause, candidate->clauses) {
        const Clause **chosen = &layout->clauses[clause->kind - CLAUSE_L2];
        if (weight_of(finder, clause, generation) > (*chosen ? weight_of(finder, *chosen, generation) : 0))
            *chosen = clause;
    }
    LIST_PUSH(finder->arena, layout->words, layout->rank);
    for (int i = 0; i < LAYOUT_CLAUSE_COUNT; i++)
        if (layout->clauses[i])
            add_words(finder, layout, layout->clauses[i]);
    return layout;
}

static void add_layouts(const Finder *finder, const Candidate *candidate, ArrayLayoutList *layouts) {
    ArrayLayout *first = layout_for(finder, candidate, 1), *second = layout_for(finder, candidate, 2);
    bool are_alike = true;
    for (int i = 0; i < LAYOUT_CLAUSE_COUNT; i++)
        are_alike &= first->clauses[i] == second->clauses[i];
    if (are_alike)
        first->generation = LAYOUT_ANY_GENERATION;
    if (first->words.count > 1)
        LIST_PUSH(finder->arena, *layouts, first);
    if (second->words.count > 1 && !are_alike)
        LIST_PUSH(finder->arena, *layouts, second);
}

ArrayLayoutList find_layouts(const Outline *outline, const Construct *construct) {
    const Unit *unit = outline->unit;
    ArrayLayoutList layouts = {0};
    if (!directive_has_layout(construct->directive))
        return layouts;
    Finder finder = {unit->arena, unit->diagnostics, unit->language == LANGUAGE_FORTRAN, construct->directive, {0}};
    LIST_FOR (naming, construct->namings)
        if (naming->variable && clause_maps(naming->clause) && naming->clause->kind != CLAUSE_DEVICEPTR)
            add_candidate(&finder, outline, naming);
    LIST_FOR (clause, construct->directive->clauses)
        if (clause_is_layout(clause->kind))
            read_clause(&finder, clause);
    LIST_FOR (candidate, finder.candidates)
        add_layouts(&finder, candidate, &layouts);
    return layouts;
}
