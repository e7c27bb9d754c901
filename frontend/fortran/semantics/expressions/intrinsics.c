/* Calls of intrinsic procedures: checks the arguments against the table, and works out the result. */
#include "frontend/fortran/semantics/expressions/intrinsics.h"

#include "frontend/fortran/semantics/expressions/resolver.h"

#include <assert.h>
#include <string.h>

typedef struct IntrinsicCall {
    const Intrinsic *intrinsic;
    StringList names, demands;
    FExprList slots;
} IntrinsicCall;

bool sema_is_intrinsic(const char *name, bool is_function) {
    const Intrinsic *intrinsic = sema_find_intrinsic(name);
    return intrinsic ? (intrinsic->type != NO_RESULT) == is_function : is_function && sema_find_specific_name(name);
}

static void read_dummies(Arena *arena, IntrinsicCall *call, int argument_count) {
    char *rest = arena_strdup(arena, call->intrinsic->dummies);
    const char *demands = "";
    for (char *word; (word = strsep(&rest, " "));) {
        char *colon = strchr(word, ':');
        if (colon) {
            *colon = '\0';
            LIST_PUSH(arena, call->names, word);
            LIST_PUSH(arena, call->demands, demands = colon + 1);
        }
        while (!colon && call->names.count < argument_count) {
            LIST_PUSH(arena, call->names, arena_format(arena, "a%d", call->names.count + 1));
            LIST_PUSH(arena, call->demands, demands);
        }
    }
}

static FExpr *argument_named(const IntrinsicCall *call, const char *name) {
    for (int i = 0; i < call->names.count; i++)
        if (strcmp(call->names.items[i], name) == 0)
            return call->slots.items[i];
    return NULL;
}

/* sum(array, mask) is short for sum(array, mask=mask). */
static FExprList with_mask_named(Arena *arena, const IntrinsicCall *call, FExprList arguments) {
    FExprList named = {0};
    LIST_FOR (argument, arguments) {
        int position = named.count;
        if (!argument->keyword && argument->type && argument->type->base == F_LOGICAL &&
            position + 1 < call->names.count && strcmp(call->names.items[position], "dim") == 0) {
            argument = sema_copy(arena, argument);
            argument->keyword = "mask";
        }
        LIST_PUSH(arena, named, argument);
    }
    return named;
}

static const char *argument_problem(Arena *arena, const char *demands, const FExpr *argument, const FExpr *first) {
    static const char letters[] = {[F_INTEGER] = 'i',   [F_REAL] = 'r',    [F_COMPLEX] = 'c',    [F_LOGICAL] = 'l',
                                   [F_CHARACTER] = 's', [F_DERIVED] = 'd', [F_POLYMORPHIC] = 'p'};
    if (!argument)
        return strchr(demands, '?') ? NULL : "is missing";
    if (!sema_is_data(argument))
        return "must be a value";
    if (strpbrk(demands, "ircls") && !strchr(demands, letters[argument->type->base]))
        return arena_format(arena, "cannot be %s", sema_type_name(arena, argument->type));
    if (strchr(demands, '=') && !sema_can_assign(first->type, argument->type))
        return arena_format(arena, "must be %s", sema_type_name(arena, first->type));
    const char *beside = strpbrk(demands, "~<");
    if (beside && argument->rank && argument->rank != first->rank - (*beside == '<'))
        return "has the wrong rank";
    const char *rank = strpbrk(demands, "012");
    if (rank && argument->rank != *rank - '0')
        return *rank == '0' ? "must be a scalar" : arena_format(arena, "must have rank %c", *rank);
    return strchr(demands, '+') && !argument->rank && !sema_whole_array(argument) ? "must be an array" : NULL;
}

static const char *associate(Arena *arena, IntrinsicCall *call, FExprList arguments) {
    read_dummies(arena, call, arguments.count);
    assert(call->names.count > 0 && call->names.items && call->demands.items);
    call->slots = sema_empty_slots(arena, call->names.count);
    const char *problem =
        sema_match_arguments(arena, call->names, with_mask_named(arena, call, arguments), call->slots);
    for (int i = 0; !problem && i < call->slots.count; i++) {
        problem = argument_problem(arena, call->demands.items[i], call->slots.items[i], call->slots.items[0]);
        if (problem)
            problem = arena_format(arena, "argument '%s' %s", call->names.items[i], problem);
    }
    const FExpr *dim = problem ? NULL : argument_named(call, "dim");
    if (sema_is_constant(dim) && call->slots.items[0]->rank) {
        int rank = call->slots.items[0]->rank + (call->intrinsic->rank == RANK_OF_SPREAD);
        if (dim->value->integer < 1 || dim->value->integer > rank)
            return "argument 'dim' is not a dimension of the array";
    }
    return problem;
}

/* A BOZ constant does not count. */
static const FType *type_of_all(Arena *arena, FExprList arguments) {
    const FType *type = NULL;
    LIST_FOR (argument, arguments)
        if (!sema_is_boz(argument))
            type = type ? fortran_common_type(arena, type, argument->type) : argument->type;
    return type ? type : arguments.items[0]->type;
}

static const FType *type_by_rule(const Resolver *resolver, const IntrinsicCall *call) {
    Arena *arena = resolver->arena;
    const FScope *scope = resolver->scope;
    const FType *first = call->slots.items[0] ? call->slots.items[0]->type : sema_default_type(scope, F_INTEGER);
    switch (call->intrinsic->type) {
    case LIKE_FIRST:
        return first;
    case LIKE_SECOND:
        return call->slots.items[1]->type;
    case LIKE_ALL:
        return type_of_all(arena, call->slots);
    case PART_OF_FIRST:
        return first->base == F_COMPLEX ? fortran_type(arena, F_REAL, first->kind) : first;
    case TO_REAL:
        return first->base == F_COMPLEX ? fortran_type(arena, F_REAL, first->kind) : sema_default_type(scope, F_REAL);
    case TO_DOUBLE:
        return sema_double_type(scope, F_REAL);
    case TO_COMPLEX:
        return sema_default_type(scope, F_COMPLEX);
    case TO_DOUBLE_COMPLEX:
        return sema_double_type(scope, F_COMPLEX);
    case TO_COMPLEX_OF_ALL:
        first = type_of_all(arena, call->slots);
        return first->base == F_REAL ? fortran_type(arena, F_COMPLEX, first->kind)
                                     : sema_default_type(scope, F_COMPLEX);
    case TO_INTEGER:
        return sema_default_type(scope, F_INTEGER);
    case TO_SHORT_INTEGER:
        return fortran_type(arena, F_INTEGER, sizeof(int16_t));
    case TO_LONG_INTEGER:
        return fortran_type(arena, F_INTEGER, sizeof(int64_t));
    case TO_LOGICAL:
        return sema_default_type(scope, F_LOGICAL);
    case TO_CHARACTER:
        return sema_character_type(arena, 1);
    case TO_STRING:
        return sema_character_type(arena, LENGTH_UNKNOWN);
    case NO_RESULT:
        break;
    }
    return NULL;
}

static bool set_type(Resolver *resolver, const IntrinsicCall *call, FExpr *result) {
    result->type = type_by_rule(resolver, call);
    const FExpr *kind = argument_named(call, "kind");
    if (!kind || !result->type)
        return true;
    if (!sema_is_constant(kind) || !sema_is_valid_kind(result->type->base, kind->value->integer))
        return sema_fail(resolver, kind->loc, "'%s' is not a kind of the result of '%s'", sema_spelling(kind),
                         result->text);
    result->type = fortran_type(resolver->arena, result->type->base, (int)kind->value->integer);
    return true;
}

/* Negative if the arguments allow none. */
static int rank_by_rule(const IntrinsicCall *call) {
    FExpr *const *slots = call->slots.items;
    int first = slots[0] ? slots[0]->rank : 0;
    bool has_dim = argument_named(call, "dim");
    int64_t extent;
    switch (call->intrinsic->rank) {
    case ELEMENTAL:
        return sema_elemental_rank(call->slots);
    case PER_DIMENSION:
        return !has_dim;
    case REDUCED:
        return has_dim ? first - 1 : 0;
    case LOCATION:
        return has_dim ? first - 1 : 1;
    case VECTOR:
        return 1;
    case RANK_OF_FIRST:
        return first;
    case RANK_OF_UNPACK:
        return !slots[2]->rank || slots[2]->rank == slots[1]->rank ? slots[1]->rank : -1;
    case RANK_OF_MATMUL:
        return first > 2 || slots[1]->rank > 2 || first + slots[1]->rank < 3 ? -1 : first + slots[1]->rank - 2;
    case RANK_OF_RESHAPE:
        return sema_extent(slots[1], 0, &extent) && extent >= 1 && extent <= F_MAX_RANK ? (int)extent : -1;
    case RANK_OF_SPREAD:
        return first + 1;
    case RANK_OF_TRANSFER:
        return slots[1]->rank || slots[2];
    default:
        return 0;
    }
}

static const FValue *fold(const Resolver *resolver, const IntrinsicCall *call, const FExpr *result) {
    const Intrinsic *intrinsic = call->intrinsic;
    Folding folding = {resolver->arena, result->text, result->type, call->slots};
    if (!intrinsic->fold)
        return NULL;
    if (intrinsic->fold == fold_conversion && result->type->base == F_REAL && sema_is_boz(call->slots.items[0]))
        return sema_real_from_bits(resolver->arena, call->slots.items[0]->value->integer, result->type->kind);
    if (intrinsic->rank == ELEMENTAL)
        return sema_fold_elementwise(&folding, intrinsic->fold);
    bool needs_values =
        intrinsic->rank != INQUIRY && intrinsic->rank != PER_DIMENSION && intrinsic->rank != RANK_OF_TRANSFER;
    LIST_FOR (argument, call->slots)
        if (needs_values && argument && !sema_is_constant(argument))
            return NULL;
    return intrinsic->fold(&folding);
}

static FExpr *call_intrinsic(Resolver *resolver, const FExpr *written, const Intrinsic *intrinsic,
                             FExprList arguments) {
    IntrinsicCall call = {.intrinsic = intrinsic};
    const char *problem = associate(resolver->arena, &call, arguments);
    if (problem)
        return sema_fail(resolver, written->loc, "in the call of '%s', %s", intrinsic->name, problem);
    FExpr *result = sema_node(resolver, FX_INTRINSIC, written);
    result->text = intrinsic->generic ? intrinsic->generic : intrinsic->name;
    /* One that goes on under another name gets the slots of that. */
    result->arguments = call.slots;
    if (intrinsic->generic)
        LIST_PUSH(resolver->arena, result->arguments, NULL);
    result->rank = rank_by_rule(&call);
    if (result->rank < 0 || result->rank > F_MAX_RANK)
        return sema_fail(resolver, written->loc, "the shapes of the arguments do not suit '%s'", intrinsic->name);
    if (!set_type(resolver, &call, result))
        return NULL;
    const FValue *value = result->type ? fold(resolver, &call, result) : NULL;
    if (value && intrinsic->type == TO_STRING)
        result->type = sema_character_type(resolver->arena, value->integer);
    return value ? sema_constant_new(resolver->arena, written->loc, result->type, value) : result;
}

FExpr *sema_intrinsic_call(Resolver *resolver, const FExpr *call, const char *name, FExprList arguments) {
    const SpecificName *specific = sema_find_specific_name(name);
    const char *generic = specific ? specific->generic : name;
    if (strcmp(generic, "atan") == 0 && arguments.count == 2)
        generic = "atan2";
    const Intrinsic *intrinsic = sema_find_intrinsic(generic);
    if (!intrinsic)
        return sema_fail(resolver, call->loc, "the intrinsic '%s' is not supported", name);
    FExpr *result = call_intrinsic(resolver, call, intrinsic, arguments);
    if (!result || !specific || !specific->conversion)
        return result;
    return sema_intrinsic_call(resolver, call, specific->conversion, (FExprList){.items = &result, .count = 1});
}
