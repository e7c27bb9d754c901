/* What a report says of a place in the source, and what would mend a race there. */
#include "translator/analysis/flow.h"
#include "translator/analysis/reduction_form.h"
#include "translator/check/checker.h"

static IrVar *origin_of_pointer(const IrExpr *pointer) {
    while (pointer->kind == IR_OFFSET ||
           (pointer->kind == IR_CONVERT && pointer->operands[0]->type->kind == IR_POINTER))
        pointer = pointer->operands[0];
    if (pointer->kind == IR_ADDRESS)
        return origin_of(pointer->operands[0]);
    if (pointer->kind != IR_VARIABLE)
        return NULL;
    return pointer->variable->points_into ? pointer->variable->points_into : pointer->variable;
}

IrVar *origin_of(const IrExpr *place) {
    if (place->kind == IR_FIELD || place->kind == IR_ELEMENT)
        return origin_of(place->operands[0]);
    if (place->kind == IR_DEREFERENCE)
        return origin_of_pointer(place->operands[0]);
    if (place->kind != IR_VARIABLE)
        return NULL;
    return place->variable->home ? origin_of(place->variable->home) : place->variable;
}

const char *reduction_spelling(const IrModule *module, int operation) {
    static const char *const fortran_names[REDUCTION_OPERATOR_COUNT] = {[REDUCTION_BIT_AND] = "iand",
                                                                        [REDUCTION_BIT_OR] = "ior",
                                                                        [REDUCTION_BIT_XOR] = "ieor",
                                                                        [REDUCTION_AND] = ".and.",
                                                                        [REDUCTION_OR] = ".or."};
    if (operation == NO_OPERATION)
        return NULL;
    return module->is_fortran && fortran_names[operation] ? fortran_names[operation]
                                                          : reduction_name((ReductionOperator)operation);
}

static const char *reduction_at(const Checker *checker, const IrModule *module, const IrExpr *place) {
    const IrStmt *statement = checker->statement;
    if (place->kind == IR_VARIABLE)
        return map_get(&checker->nest.reductions, place->variable);
    if (!statement || statement->kind != IR_ASSIGN || !ir_same_expression(statement->target, place) ||
        !(ir_is_integer(place->type) || ir_is_float(place->type)))
        return NULL;
    return reduction_spelling(module, reduction_in_value(statement->value, place));
}

static void describe_place(const Checker *checker, const IrModule *module, IrSite *site, const IrExpr *place) {
    const IrVar *origin = origin_of(place);
    site->size = place->type->size;
    site->flags[SITE_POINTER] = place->type->kind == IR_POINTER;
    site->reduction = reduction_at(checker, module, place);
    if (origin) {
        site->variable = origin->spelling ? origin->spelling : origin->name;
        site->argument = origin->source == SOURCE_DEVICE_ADDRESS ? origin->argument : NO_ARGUMENT;
        site->flags[SITE_MUST_NOT_CARRY] = map_get(&checker->nest.must_not_carry, origin) != NULL;
    }
    while (!place->spelling && (place->kind == IR_FIELD || place->kind == IR_ELEMENT))
        place = place->operands[0];
    site->text = place->spelling ? place->spelling : site->variable;
}

IrSite *new_site(const Checker *checker, IrBuilder b, const IrExpr *place) {
    IrSite *site = ARENA_NEW(checker->arena, IrSite);
    *site = (IrSite){.argument = NO_ARGUMENT, .nest = checker->nest.number, .loc = b.loc};
    site->flags[SITE_FORTRAN] = b.module->is_fortran;
    site->flags[SITE_COMBINES] = checker->is_combining;
    if (place)
        describe_place(checker, b.module, site, place);
    return site;
}

IrExpr *add_site(IrBuilder b, IrSite *site) {
    IrExpr *number = ir_i32(b, b.module->sites.count);
    LIST_PUSH(b.module->arena, b.module->sites, site);
    return ir_function(b, IR_BUILTIN, "ACCC_SITE", ir_pointer_type(b.module->arena, ir_type(IR_VOID)),
                       (IrExpr *[IR_MAX_OPERANDS]){number});
}

/* A loop that says `gang` may gather a result for each gang, if something reads that afterwards. */
static bool may_carry(const Checker *checker, const IrStmt *loop, const IrVar *variable) {
    return loop->loop->requested_levels == LEVEL_GANG &&
           is_live_after(checker->arena, checker->function, loop, variable);
}

static void survey_loop(const Checker *checker, const IrModule *module, Nest *nest, IrStmt *loop, bool is_outermost) {
    Usage usage = usage_of_block(checker->arena, loop->body);
    LIST_FOR (variable, usage.variables) {
        bool is_watched = map_get(&checker->watched, variable) != NULL;
        if (!is_watched && !variable->is_shared)
            continue;
        IrExpr place = {IR_VARIABLE, .type = variable->type, .variable = variable};
        const char *reduction = reduction_spelling(module, reduction_in_block(loop->body, &place));
        if (reduction)
            map_put(checker->arena, &nest->reductions, variable, (void *)reduction);
        if (is_outermost && is_watched && !may_carry(checker, loop, variable))
            map_put(checker->arena, &nest->must_not_carry, variable, variable);
    }
}

void survey_nests(Checker *checker, const IrModule *module) {
    IrStmtList loops = ir_find_all(checker->arena, checker->function->body, IR_LOOP);
    LIST_FOR (outermost, loops) {
        if (map_get(&checker->nests, outermost))
            continue;
        Nest *nest = ARENA_NEW(checker->arena, Nest);
        nest->number = outermost_index + 1;
        IrStmtList members = ir_find_all(checker->arena, &(IrBlock){.statements = {&outermost, 1, 1}}, IR_LOOP);
        LIST_FOR (loop, members) {
            map_put(checker->arena, &checker->nests, loop, nest);
            survey_loop(checker, module, nest, loop, loop == outermost);
        }
    }
}
