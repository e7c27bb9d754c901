/* What Fortran's expressions read, write and call. */
#include "frontend/driver/support/words.h"
#include "frontend/fortran/semantics/scopes.h"
#include "frontend/fortran/syntax/scanner.h"
#include "frontend/tune/space/sketch/fortran_reader.h"

#include <string.h>

static void read_resolved(FortranReader *reader, const FExpr *expression, unsigned access);

static void mention(FortranReader *reader, Variable *variable, unsigned access) {
    sketch_add_mention(reader->sketch, reader->step, (Mention){.variable = variable, .access = access});
}

static void note_host_work(const FortranReader *reader, const char *work) {
    if (!reader->step->host_work)
        reader->step->host_work = work;
}

/* The front end knows only the intrinsics that device code can call. These others touch nothing but their arguments. */
static void note_unknown_call(const FortranReader *reader, const char *name) {
    bool is_intrinsic = words_contain(WORDS("command_argument_count", "cpu_time", "date_and_time", "etime", "flush",
                                            "get_command", "get_command_argument", "get_environment_variable", "getarg",
                                            "iargc", "random_number", "random_seed", "system_clock"),
                                      name);
    reader->step->calls_other_files |= !is_intrinsic;
    note_host_work(reader, arena_format(reader->arena, "a call of '%s'%s", name,
                                        is_intrinsic ? "" : ", which this file does not define"));
}

static bool is_designator(const FExpr *expression) {
    FExprKind kind = expression->kind;
    return kind == FX_NAME || kind == FX_COMPONENT || kind == FX_SUBSCRIPTS || kind == FX_SUBSTRING;
}

/* Reads the subscripts of a designator, and finds the variable that it is part of. */
static Mention locate(FortranReader *reader, const FExpr *designator) {
    Variable *whole = fortran_path(reader, designator);
    if (whole || designator->kind == FX_NAME || !is_designator(designator))
        return (Mention){.variable = whole};
    Mention place = locate(reader, designator->operands[0]);
    bool is_one_element = designator->spelling != NULL;
    reader->subscript_depth++;
    LIST_FOR (subscript, designator->arguments) {
        read_resolved(reader, subscript, READS);
        is_one_element &= fortran_is_repeatable(subscript);
    }
    reader->subscript_depth--;
    if (designator->kind == FX_SUBSCRIPTS && fortran_path(reader, designator->operands[0])) {
        const FExpr *last = designator->arguments.items[designator->arguments.count - 1];
        bool is_plain_range = last->kind == FX_RANGE && !last->operands[2];
        place.subscripts[0] = fortran_formula(reader, is_plain_range ? last->operands[1] : last);
        place.element = is_one_element ? designator->spelling : NULL;
    }
    return place;
}

/* Whole dimensions, then at most one range, then single subscripts. */
static bool is_contiguous(const FExpr *designator) {
    if (designator->kind != FX_SUBSCRIPTS)
        return !designator->rank || !designator->operands[0] || !designator->operands[0]->rank;
    bool is_open = true;
    LIST_FOR (subscript, designator->arguments) {
        bool is_range = subscript->kind == FX_RANGE;
        if (is_range ? !is_open || subscript->operands[2] : subscript->rank)
            return false;
        is_open = is_range && !subscript->operands[0] && !subscript->operands[1];
    }
    return true;
}

static unsigned access_through(const FEntity *dummy) {
    unsigned attributes = dummy ? dummy->attributes : 0;
    if ((attributes & (F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT))) == F_BIT(F_INTENT_IN) ||
        (attributes & F_BIT(F_VALUE)))
        return READS;
    return READS | WRITES | (attributes & (F_BIT(F_ALLOCATABLE) | F_BIT(F_POINTER)) ? REBINDS : 0);
}

/* A scalar dummy that gets elements of an array counts as an access by the caller. */
static Actual read_actual(FortranReader *reader, const FExpr *argument, const FEntity *dummy) {
    Actual actual = {.value = fortran_formula(reader, argument)};
    if (!argument)
        return actual;
    Variable *whole = fortran_path(reader, argument);
    bool is_procedure = argument->kind == FX_NAME && !whole;
    if (!is_designator(argument) || is_procedure || (dummy && dummy->shape == F_SCALAR && (!whole || argument->rank))) {
        read_resolved(reader, argument, access_through(dummy));
        return actual;
    }
    if (whole && access_through(dummy) != READS)
        whole->definition_count++;
    return (Actual){locate(reader, argument).variable, actual.value, !whole, !is_contiguous(argument)};
}

static void read_call(FortranReader *reader, const FExpr *call) {
    FEntity *entity = call->entity;
    bool is_fixed = !entity->is_dummy && !(entity->attributes & F_BIT(F_POINTER)) && entity->definition;
    Procedure *callee = is_fixed ? map_get(&reader->procedures, entity->definition) : NULL;
    Invocation *invocation = callee ? sketch_add_invocation(reader->sketch, reader->step, callee) : NULL;
    const FEntityList *dummies = callee ? &program_unit_entity(entity->definition)->members : &entity->members;
    if (entity->kind == FE_STATEMENT_FUNCTION) {
        read_resolved(reader, entity->initializer, READS);
    } else if (!callee) {
        note_unknown_call(reader, entity->name);
    }
    LIST_FOR (argument, call->arguments) {
        const FEntity *dummy = argument_index < dummies->count ? dummies->items[argument_index] : NULL;
        if (invocation)
            LIST_PUSH(reader->arena, invocation->actuals, read_actual(reader, argument, dummy));
        else
            read_resolved(reader, argument, entity->kind == FE_STATEMENT_FUNCTION ? READS : access_through(dummy));
    }
}

static void read_move_alloc(FortranReader *reader, const FExpr *call) {
    Variable *from = fortran_path(reader, call->arguments.items[0]),
             *to = fortran_path(reader, call->arguments.items[1]);
    reader->step->host_work = "an allocation";
    if (from && to)
        sketch_add_binding(reader->sketch, (Binding){to, reader->step, .source = from});
    else
        LIST_FOR (argument, call->arguments)
            read_resolved(reader, argument, REBINDS);
}

static void read_intrinsic(FortranReader *reader, const FExpr *call) {
    bool is_subroutine = !call->type;
    bool asks_shape = words_contain(
        WORDS("size", "shape", "lbound", "ubound", "allocated", "associated", "present", "len"), call->text);
    unsigned access = is_subroutine ? READS | WRITES : READS;
    if (is_subroutine && strcmp(call->text, "mvbits") != 0)
        note_host_work(reader, arena_format(reader->arena, "a call of '%s'", call->text));
    LIST_FOR (argument, call->arguments)
        if (!asks_shape || !argument || !argument->rank || !fortran_path(reader, argument))
            read_resolved(reader, argument, access);
}

static void note_passed(FortranReader *reader, const FEntity *entity) {
    Procedure *passed = entity && entity->definition ? map_get(&reader->procedures, entity->definition) : NULL;
    if (passed && entity->kind == FE_PROCEDURE)
        passed->is_passed = true;
}

static void read_resolved(FortranReader *reader, const FExpr *expression, unsigned access) {
    if (!expression || expression->kind == FX_CONSTANT)
        return;
    if (expression->kind == FX_CALL) {
        read_call(reader, expression);
    } else if (expression->kind == FX_INTRINSIC) {
        (strcmp(expression->text, "move_alloc") == 0 ? read_move_alloc : read_intrinsic)(reader, expression);
    } else if (is_designator(expression)) {
        Mention place = locate(reader, expression);
        bool is_tested = access == READS && !reader->subscript_depth && fortran_formula(reader, expression);
        place.access = access | (is_tested ? TESTS : 0);
        place.element = access == READS ? place.element : NULL;
        sketch_add_mention(reader->sketch, reader->step, place);
        note_passed(reader, expression->entity);
    } else {
        int first = reader->step->mentions.count;
        for (int i = 0; i < COUNT_OF(expression->operands); i++)
            read_resolved(reader, expression->operands[i], READS);
        LIST_FOR (argument, expression->arguments)
            read_resolved(reader, argument, READS);
        for (int i = first; expression->kind == FX_IMPLIED_DO && i < reader->step->mentions.count; i++)
            reader->step->mentions.items[i] =
                (Mention){.variable = reader->step->mentions.items[i].variable, .access = READS};
    }
}

/* Returns the text after the name and its components. */
static const char *read_path(FortranReader *reader, const char *text, unsigned access, bool may_be_element) {
    const char *end = text + span_name(text);
    FEntity *entity = sema_find(reader->scope, arena_copy(reader->arena, text, (size_t)(end - text)));
    Procedure *callee = entity && entity->definition ? map_get(&reader->procedures, entity->definition) : NULL;
    if (callee && entity->kind == FE_PROCEDURE)
        sketch_add_invocation(reader->sketch, reader->step, callee);
    if (!fortran_variable(reader, entity))
        return end;
    LogicalLine line = {.text = text, .length = (int)strlen(text)};
    Scanner subscripts = {.line = &line, .at = (int)(end - text)};
    Mention found = {.variable = fortran_variable(reader, entity), .access = access};
    if (may_be_element && scan_skip_shallow_group(&subscripts, 1)) {
        const char *element = arena_copy(reader->arena, text, (size_t)subscripts.at);
        found.element = strpbrk(element + (end - text) + 1, "(:") || !strchr(element, ')') ? NULL : element;
    }
    sketch_add_mention(reader->sketch, reader->step, found);
    return end;
}

/* An equals sign after the control list may belong to an implied do, whose index means nothing before the statement. */
static bool may_have_implied_do(const char *text) {
    LogicalLine line = {.text = text, .length = (int)strlen(text)};
    Scanner s = {.line = &line};
    scan_advance(&s, span_name(text));
    scan_skip_group(&s);
    for (; scan_peek(&s); scan_skip_token(&s))
        if (scan_peek(&s) == '=')
            return true;
    return false;
}

void fortran_read_names(FortranReader *reader, const char *text, unsigned access) {
    bool may_be_element = access == READS && !may_have_implied_do(text);
    for (const char *at = text; *at;) {
        bool is_component = at > text && at[-1] == '%';
        if (span_quoted(at))
            at += span_quoted(at);
        else if (span_name(at))
            at = is_component ? at + span_name(at) : read_path(reader, at, access, may_be_element);
        else
            at++;
    }
}

static const FExpr *resolve(FortranReader *reader, const FExpr *written) {
    const FExpr *resolved = resolve_expression(reader->scope, written, &(FFault){0});
    if (!resolved && written->spelling)
        fortran_read_names(reader, written->spelling, READS | WRITES);
    return resolved;
}

const FExpr *fortran_read_expression(FortranReader *reader, const FExpr *written, unsigned access) {
    if (written && (written->kind == FX_RANGE || written->kind == FX_IMPLIED_DO)) {
        fortran_read_names(reader, written->spelling ? written->spelling : "", access);
        return NULL;
    }
    const FExpr *resolved = written ? resolve(reader, written) : NULL;
    read_resolved(reader, resolved, access);
    return resolved;
}

void fortran_read_association(FortranReader *reader, Variable *name, const FExpr *written) {
    const FExpr *selector = resolve(reader, written);
    Variable *source = selector && is_designator(selector) ? locate(reader, selector).variable : NULL;
    if (!source) {
        read_resolved(reader, selector, READS);
    } else if (name && variable_is_data(name) && variable_is_data(source)) {
        sketch_add_binding(reader->sketch,
                           (Binding){name, reader->step, .source = source, .is_part = !fortran_path(reader, selector)});
    } else {
        source->is_pinned = true;
        source->definition_count++;
        mention(reader, source, READS | WRITES);
    }
}

void fortran_read_assignment(FortranReader *reader, const FStmt *statement) {
    bool is_pointer = statement->kind == FS_POINTER_ASSIGN;
    const FExpr *target = fortran_read_expression(reader, statement->expressions.items[0], is_pointer ? 0 : WRITES);
    Variable *whole = target ? fortran_path(reader, target) : NULL;
    if (is_pointer) {
        fortran_read_association(reader, whole, statement->expressions.items[1]);
        return;
    }
    const FExpr *value = fortran_read_expression(reader, statement->expressions.items[1], READS);
    variable_define(whole, fortran_formula(reader, value));
    if (!target || !value || !target->type || target->type->base >= F_CHARACTER)
        reader->step->kind = STEP_PLAIN;
}

void fortran_read_call(FortranReader *reader, const FStmt *statement) {
    const FExpr *written = statement->expressions.items[0];
    const FExpr *call = resolve_subroutine_call(reader->scope, written, &(FFault){0});
    if (call) {
        read_resolved(reader, call, READS);
        return;
    }
    const FExpr *name = written->kind == FX_APPLY ? written->operands[0] : written;
    note_unknown_call(reader, name->text ? name->text : "a procedure");
    fortran_read_names(reader, written->spelling ? written->spelling : statement->text, READS | WRITES);
}
