/* Calls: which procedure is meant, and which argument goes to which dummy. */
#include "frontend/fortran/semantics/expressions/resolver.h"

#include <string.h>

/* A procedure that a call may mean, with the object that a binding passes to it. */
typedef struct Candidate {
    FEntity *procedure;
    FExpr *object;
    const char *passed_dummy;
} Candidate;

typedef LIST(Candidate) CandidateList;

/* How an array may meet a dummy of another rank. */
typedef enum RankRule { RANKS_EQUAL, RANKS_ELEMENTAL, RANKS_BY_SEQUENCE } RankRule;

FExprList sema_empty_slots(Arena *arena, int count) {
    return (FExprList){.items = arena_alloc(arena, count * sizeof(FExpr *)), .count = count, .capacity = count};
}

StringList sema_member_names(Arena *arena, const FEntity *entity) {
    StringList names = {0};
    LIST_FOR (member, entity->members)
        LIST_PUSH(arena, names, member->name);
    return names;
}

static int position_of(StringList names, const char *name) {
    int position = 0;
    while (position < names.count && strcmp(names.items[position], name) != 0)
        position++;
    return position;
}

const char *sema_match_arguments(Arena *arena, StringList names, FExprList arguments, FExprList slots) {
    int next = 0;
    LIST_FOR (argument, arguments) {
        while (next < slots.count && slots.items[next])
            next++;
        int position = argument->keyword ? position_of(names, argument->keyword) : next;
        if (position == slots.count)
            return argument->keyword ? arena_format(arena, "there is no argument '%s'", argument->keyword)
                                     : "there are too many arguments";
        if (slots.items[position])
            return arena_format(arena, "argument '%s' is given twice", names.items[position]);
        slots.items[position] = argument;
    }
    return NULL;
}

int sema_elemental_rank(FExprList operands) {
    int rank = 0;
    LIST_FOR (operand, operands) {
        if (!operand || !operand->rank)
            continue;
        if (rank && operand->rank != rank)
            return -1;
        rank = operand->rank;
    }
    return rank;
}

static bool accepts_type(const FType *dummy, const FType *actual) {
    if (dummy->base == F_POLYMORPHIC)
        return !dummy->derived || sema_extends(actual->derived, dummy->derived);
    if (dummy->base == F_DERIVED)
        return sema_same_type(actual->derived, dummy->derived);
    return dummy->base == actual->base && dummy->kind == actual->kind;
}

static bool accepts_rank(const FEntity *dummy, const FExpr *actual, RankRule rule) {
    if (dummy->shape == F_ASSUMED_RANK || dummy->bounds.count == actual->rank || rule == RANKS_ELEMENTAL)
        return true;
    return rule == RANKS_BY_SEQUENCE && (dummy->shape == F_EXPLICIT_SHAPE || dummy->shape == F_ASSUMED_SIZE);
}

static const char *argument_problem(Arena *arena, const FEntity *dummy, const FExpr *actual, RankRule rule) {
    if (!actual)
        return entity_has(dummy, F_OPTIONAL) ? NULL : "is missing";
    if (dummy->kind == FE_UNKNOWN)
        return arena_format(arena, "cannot be used: %s", dummy->fault);
    if (!sema_is_data(actual))
        return dummy->kind == FE_PROCEDURE || rule == RANKS_BY_SEQUENCE ? NULL : "must be a value";
    if (dummy->kind == FE_PROCEDURE || !dummy->type)
        return "must be a procedure";
    if (!accepts_type(dummy->type, actual->type))
        return arena_format(arena, "must be %s, not %s", sema_type_name(arena, dummy->type),
                            sema_type_name(arena, actual->type));
    return accepts_rank(dummy, actual, rule) ? NULL : arena_format(arena, "must have rank %d", dummy->bounds.count);
}

static bool is_elemental(const FEntity *procedure) {
    return entity_has(procedure, F_ELEMENTAL);
}

/* Fills in the slots. Returns why the arguments do not suit the procedure, or NULL. */
static const char *associate(Arena *arena, Candidate candidate, FExprList arguments, RankRule rule, FExprList *slots) {
    StringList names = sema_member_names(arena, candidate.procedure);
    *slots = sema_empty_slots(arena, names.count);
    int passed = candidate.passed_dummy ? position_of(names, candidate.passed_dummy) : 0;
    if (candidate.object && passed < names.count)
        slots->items[passed] = candidate.object;
    const char *problem = sema_match_arguments(arena, names, arguments, *slots);
    for (int i = 0; !problem && i < names.count; i++) {
        problem = argument_problem(arena, candidate.procedure->members.items[i], slots->items[i], rule);
        if (problem)
            problem = arena_format(arena, "argument '%s' %s", names.items[i], problem);
    }
    if (!problem && rule == RANKS_ELEMENTAL && sema_elemental_rank(*slots) < 0)
        return "the arguments differ in rank";
    return problem;
}

static FExpr *call_new(Resolver *resolver, const FExpr *model, FEntity *procedure, FExprList slots) {
    FExpr *call = sema_node(resolver, FX_CALL, model);
    FEntity *defined = procedure->definition ? program_unit_entity(procedure->definition) : procedure;
    call->entity = defined->members.count == slots.count ? defined : procedure;
    call->text = procedure->name;
    call->arguments = slots;
    call->type = procedure->type;
    if (is_elemental(procedure))
        call->rank = sema_elemental_rank(slots);
    else if (procedure->result)
        call->rank = procedure->result->bounds.count;
    return call;
}

static FExpr *call_specific(Resolver *resolver, const FExpr *call, Candidate candidate, FExprList arguments) {
    FEntity *procedure = candidate.procedure;
    if (!procedure->has_interface && procedure->definition)
        procedure = candidate.procedure = program_unit_entity(procedure->definition);
    if (!procedure->has_interface && procedure->kind != FE_STATEMENT_FUNCTION)
        return call_new(resolver, call, procedure, arguments);
    FExprList slots;
    RankRule rule = is_elemental(procedure) ? RANKS_ELEMENTAL : RANKS_BY_SEQUENCE;
    const char *problem = associate(resolver->arena, candidate, arguments, rule, &slots);
    if (problem)
        return sema_fail(resolver, call->loc, "in the call of '%s', %s", procedure->name, problem);
    return call_new(resolver, call, procedure, slots);
}

/* A procedure that takes the ranks as they are wins over an elemental one. */
static FExpr *call_matching(Resolver *resolver, const FExpr *call, CandidateList candidates, FExprList arguments) {
    for (RankRule rule = RANKS_EQUAL; rule <= RANKS_ELEMENTAL; rule++) {
        LIST_FOR (candidate, candidates) {
            FExprList slots;
            if ((rule == RANKS_ELEMENTAL) == is_elemental(candidate.procedure) &&
                !associate(resolver->arena, candidate, arguments, rule, &slots))
                return call_new(resolver, call, candidate.procedure, slots);
        }
    }
    return NULL;
}

static CandidateList specifics_of(Arena *arena, const FEntity *generic) {
    CandidateList candidates = {0};
    if (generic && generic->kind == FE_GENERIC)
        LIST_FOR (member, generic->members)
            if (member->kind == FE_PROCEDURE)
                LIST_PUSH(arena, candidates, (Candidate){.procedure = member});
    return candidates;
}

static FExpr *call_generic(Resolver *resolver, const FExpr *call, FEntity *generic, FExprList arguments) {
    FExpr *result = call_matching(resolver, call, specifics_of(resolver->arena, generic), arguments);
    if (result)
        return result;
    FEntity *type = sema_namesake(generic, FE_TYPE);
    if (type)
        return sema_structure_constructor(resolver, call, type, arguments);
    if (sema_is_intrinsic(generic->name, true))
        return sema_intrinsic_call(resolver, call, generic->name, arguments);
    return sema_fail(resolver, call->loc, "no procedure of the generic '%s' takes these arguments", generic->name);
}

static const FExpr *callee_of(const FExpr *call) {
    return call->kind == FX_APPLY ? call->operands[0] : call;
}

static bool resolve_arguments(Resolver *resolver, const FExpr *call, FExprList *arguments) {
    *arguments = sema_empty_slots(resolver->arena, call->arguments.count);
    for (int i = 0; i < arguments->count; i++) {
        const FExpr *argument = call->arguments.items[i];
        if (argument->kind == FX_RANGE || argument->kind == FX_ASTERISK)
            return sema_fail(resolver, argument->loc, "'%s' is not an array", callee_of(call)->text);
        if (!(arguments->items[i] = sema_resolve(resolver, argument)))
            return false;
    }
    return true;
}

/* The procedure behind a name that is called, though at most its type was declared. */
static FEntity *implicit_procedure(Resolver *resolver, const FExpr *name, const FEntity *typed, bool is_function) {
    FScope *scope = resolver->scope;
    const char *missing = typed ? NULL : sema_missing_module(scope);
    if (missing)
        return sema_unusable(resolver, name->loc, name->text, missing);
    FEntity *procedure = ARENA_NEW(resolver->arena, FEntity);
    *procedure = (FEntity){.kind = FE_PROCEDURE, .name = name->text, .loc = name->loc};
    procedure->is_dummy = typed && typed->is_dummy;
    if (!procedure->is_dummy)
        procedure->definition = map_get_name(&scope->semantics->procedures, name->text);
    if (is_function) {
        procedure->type = typed ? typed->type : sema_implicit_type(scope, name->text, &(FFault){.loc = name->loc});
        if (!procedure->type)
            return sema_fail(resolver, name->loc, "'%s' is not declared", name->text);
    }
    return procedure;
}

static FExpr *call_entity(Resolver *resolver, const FExpr *call, FExprList arguments, bool is_function) {
    const FExpr *name = callee_of(call);
    FEntity *entity = sema_find(resolver->scope, name->text);
    if (entity && entity->kind == FE_UNKNOWN)
        return sema_unusable(resolver, name->loc, name->text, entity->fault);
    if (entity && entity->kind == FE_GENERIC)
        return call_generic(resolver, call, entity, arguments);
    if (entity && entity->kind == FE_TYPE)
        return sema_structure_constructor(resolver, call, entity, arguments);
    if (entity && entity->kind == FE_STATEMENT_FUNCTION && !entity->initializer)
        return sema_fail(resolver, name->loc, "the statement function '%s' depends on itself", name->text);
    if (entity && entity_has(entity, F_INTRINSIC))
        return sema_intrinsic_call(resolver, call, entity->name, arguments);
    if (!entity || (entity->kind != FE_PROCEDURE && entity->kind != FE_STATEMENT_FUNCTION)) {
        if (!(entity && entity->is_dummy) && sema_is_intrinsic(name->text, is_function))
            return sema_intrinsic_call(resolver, call, name->text, arguments);
        entity = implicit_procedure(resolver, name, entity, is_function);
    }
    return entity ? call_specific(resolver, call, (Candidate){.procedure = entity}, arguments) : NULL;
}

static FExpr *checked_use(Resolver *resolver, const FExpr *call, FExpr *result, bool is_function) {
    if (!result)
        return NULL;
    const FEntity *procedure = result->kind == FX_CALL ? result->entity : NULL;
    if (procedure && !procedure->has_interface && procedure->kind == FE_PROCEDURE && !is_function)
        result->type = NULL; /* `external` alone lets implicit typing give a subroutine a type. */
    if (procedure && procedure->result && procedure->result->kind == FE_UNKNOWN)
        return sema_unusable(resolver, call->loc, procedure->name, procedure->result->fault);
    if ((result->type != NULL) == is_function)
        return result;
    return sema_fail(resolver, call->loc, "'%s' is not a %s", callee_of(call)->text,
                     is_function ? "function" : "subroutine");
}

FExpr *sema_call_by_name(Resolver *resolver, const FExpr *call, bool is_function) {
    FExprList arguments;
    if (!resolve_arguments(resolver, call, &arguments))
        return NULL;
    return checked_use(resolver, call, call_entity(resolver, call, arguments, is_function), is_function);
}

static void add_bound(Arena *arena, CandidateList *candidates, const FType *type, const char *name, FExpr *object) {
    FEntityList bindings = sema_find_bindings(arena, type->derived, name);
    LIST_FOR (binding, bindings)
        LIST_PUSH(arena, *candidates, ((Candidate){binding->bound_procedure, object, binding->passed_dummy}));
}

static bool may_be_overridden(Arena *arena, const FType *type, const char *name) {
    FEntityList bindings = type->derived ? sema_find_bindings(arena, type->derived, name) : (FEntityList){0};
    LIST_FOR (binding, bindings)
        if (!entity_has(binding, F_NON_OVERRIDABLE))
            return true;
    return bindings.count == 0;
}

FExpr *sema_bound_call(Resolver *resolver, const FExpr *call, FExpr *object, bool is_function) {
    const char *name = callee_of(call)->text;
    if (object->type->base == F_POLYMORPHIC && may_be_overridden(resolver->arena, object->type, name))
        return sema_fail(resolver, call->loc, "the polymorphic call of '%s' is not supported", name);
    CandidateList candidates = {0};
    add_bound(resolver->arena, &candidates, object->type, name, object);
    if (!candidates.count)
        return sema_fail(resolver, call->loc, "%s has no type-bound procedure '%s'",
                         sema_type_name(resolver->arena, object->type), name);
    FExprList arguments;
    if (!resolve_arguments(resolver, call, &arguments))
        return NULL;
    FExpr *result = call_matching(resolver, call, candidates, arguments);
    if (!result)
        result = call_specific(resolver, call, candidates.items[0], arguments);
    return checked_use(resolver, call, result, is_function);
}

FExpr *sema_overloaded(Resolver *resolver, const FExpr *model, const char *generic_name, FExprList operands) {
    CandidateList candidates = specifics_of(resolver->arena, sema_find(resolver->scope, generic_name));
    LIST_FOR (operand, operands)
        if (operand->type && operand->type->base == F_DERIVED)
            add_bound(resolver->arena, &candidates, operand->type, generic_name, NULL);
    return call_matching(resolver, model, candidates, operands);
}

FExpr *resolve_subroutine_call(FScope *scope, const FExpr *call, FFault *fault) {
    Resolver resolver = sema_resolver(scope, fault);
    const FExpr *callee = callee_of(call);
    if (callee->kind == FX_NAME)
        return sema_call_by_name(&resolver, call, false);
    if (callee->kind != FX_COMPONENT)
        return sema_fail(&resolver, call->loc, "expected the name of a subroutine");
    FExpr *object = sema_operand(&resolver, callee->operands[0]);
    return object ? sema_bound_call(&resolver, call, object, false) : NULL;
}

FExpr *resolve_defined_assignment(FScope *scope, FExpr *target, FExpr *value) {
    Resolver resolver = sema_resolver(scope, &(FFault){0});
    FExprList operands = {.items = (FExpr *[]){target, value}, .count = 2};
    return sema_overloaded(&resolver, target, "assignment(=)", operands);
}
