/* Splits each address of a multi-dimensional array into what changes from thread to thread, what the launcher can
 * compute, and a constant. All neighbours in one array then share the first part, and cost an addition each.
 *     a[(k + 1) * n + j - 1]   =>   ((char *)a + (k * pitch + j * 8) + offset)[-8]      with pitch = offset = 8 * n */
#include "translator/analysis/polynomial.h"
#include "translator/analysis/strides.h"
#include "translator/analysis/usage.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/mapping/passes.h"

#include <assert.h>

/* Each is a parameter of the kernel, and those have little room. */
enum { MOST_LAUNCH_VALUES = 96 };

/* How often a value changes. */
typedef enum Rate { PER_LAUNCH, PER_KERNEL, PER_ITERATION } Rate;

typedef struct Atom {
    IrExpr *value;
    Rate rate;
} Atom;

typedef struct Factorer {
    IrBuilder b;
    const IrKernel *kernel;
    Temporaries temporaries;
    LIST(Atom) atoms;
    Map launch_values; /* By their polynomial's text. */
} Factorer;

static Rate rate_of(const IrExpr *value) {
    Rate rate = is_harmless(value) ? PER_LAUNCH : PER_ITERATION;
    if (value->kind == IR_VARIABLE) {
        IrSource source = value->variable->source;
        return source == SOURCE_VALUE || source == SOURCE_LAUNCHER ? PER_LAUNCH
               : source == SOURCE_ASSIGNED                         ? PER_ITERATION
                                                                   : PER_KERNEL;
    }
    for (int i = 0; i < value->operand_count; i++) {
        Rate own = rate_of(value->operands[i]);
        rate = own > rate ? own : rate;
    }
    return rate;
}

static Polynomial as_atom(Factorer *factorer, IrExpr *value) {
    Arena *arena = factorer->b.module->arena;
    LIST_FOR (atom, factorer->atoms)
        if (ir_same_expression(atom.value, value))
            return polynomial_atom(arena, atom_index);
    LIST_PUSH(arena, factorer->atoms, ((Atom){value, rate_of(value)}));
    return polynomial_atom(arena, factorer->atoms.count - 1);
}

/* Signed arithmetic cannot overflow in a valid program, and 64-bit arithmetic wraps just as an address does. */
static bool is_exact(const IrExpr *value) {
    if (value->kind == IR_CONVERT)
        return value->type->size == 8 && ir_is_integer(value->operands[0]->type);
    return value->type->kind == IR_I32 || (ir_is_integer(value->type) && value->type->size == 8);
}

static bool is_arithmetic(const IrExpr *value) {
    IrExprKind kind = value->kind;
    return is_exact(value) && (kind == IR_CONVERT || kind == IR_NEGATE || (kind >= IR_ADD && kind <= IR_MULTIPLY));
}

static Polynomial expand(Factorer *factorer, IrExpr *value) {
    Arena *arena = factorer->b.module->arena;
    if (value->kind == IR_CONSTANT)
        return polynomial_constant(arena, value->integer);
    IrExpr *definition =
        value->kind == IR_VARIABLE ? harmless_definition(&factorer->temporaries, value->variable) : NULL;
    if (definition && (is_arithmetic(definition) || definition->kind <= IR_VARIABLE))
        return expand(factorer, definition);
    if (!is_arithmetic(value))
        return as_atom(factorer, value);
    Polynomial left = expand(factorer, value->operands[0]);
    if (value->operand_count == 1)
        return value->kind == IR_NEGATE ? polynomial_combine(arena, (Polynomial){0}, -1, left) : left;
    Polynomial right = expand(factorer, value->operands[1]);
    return value->kind == IR_MULTIPLY ? polynomial_multiply(arena, left, right)
                                      : polynomial_combine(arena, left, value->kind == IR_ADD ? 1 : -1, right);
}

static const Atom *atom_of(const Factorer *factorer, const Term *term, int i) {
    assert(factorer->atoms.items);
    return &factorer->atoms.items[term->atoms[i]];
}

static IrExpr *value_of(const Factorer *factorer, Polynomial polynomial) {
    IrBuilder b = factorer->b;
    IrExpr *sum = ir_i64(b, 0);
    LIST_FOR (term, polynomial.terms) {
        IrExpr *product = ir_i64(b, term.coefficient);
        for (int i = 0; i < term.degree; i++)
            product = ir_binary(b, IR_MULTIPLY, product, ir_convert(b, sum->type, atom_of(factorer, &term, i)->value));
        sum = ir_binary(b, IR_ADD, sum, product);
    }
    return sum;
}

static Rate rate_of_term(const Factorer *factorer, Term term) {
    Rate rate = PER_LAUNCH;
    for (int i = 0; i < term.degree; i++)
        if (atom_of(factorer, &term, i)->rate > rate)
            rate = atom_of(factorer, &term, i)->rate;
    return rate;
}

/* From the launcher, if that can have it. */
static IrExpr *coefficient(Factorer *factorer, Polynomial polynomial) {
    Arena *arena = factorer->b.module->arena;
    IrExpr *value = value_of(factorer, polynomial);
    if (value->kind == IR_CONSTANT || rate_of(value) != PER_LAUNCH)
        return value;
    const char *text = polynomial_text(arena, polynomial);
    IrExpr *known = map_get_name(&factorer->launch_values, text);
    if (known || factorer->launch_values.count >= MOST_LAUNCH_VALUES)
        return known ? known : value;
    known = computed_at_launch(factorer->b, factorer->kernel, "bytes", value);
    map_put_name(arena, &factorer->launch_values, text, known);
    return known;
}

static IrExpr *factored(Factorer *factorer, const Touch *touch) {
    IrBuilder b = factorer->b;
    Arena *arena = b.module->arena;
    Polynomial offset = expand(factorer, touch->offset);
    if (offset.is_too_large || polynomial_degree(offset) < 2)
        return NULL;
    IrExpr *varying = ir_i64(b, 0);
    LIST_FOR (atom, factorer->atoms) {
        Polynomial factor = atom.rate == PER_ITERATION ? polynomial_take(arena, &offset, atom_index) : (Polynomial){0};
        if (factor.terms.count)
            varying = ir_binary(
                b, IR_ADD, varying,
                ir_binary(b, IR_MULTIPLY, ir_convert(b, varying->type, atom.value), coefficient(factorer, factor)));
    }
    Polynomial parts[PER_ITERATION] = {0};
    LIST_FOR (term, offset.terms)
        if (term.degree)
            LIST_PUSH(arena, parts[rate_of_term(factorer, term)].terms, term);
    const IrType *byte = ir_type(IR_U8);
    IrExpr *address = ir_offset_bytes(b, touch->base, varying, byte);
    for (Rate rate = PER_LAUNCH; rate < PER_ITERATION; rate++)
        address = ir_offset(b, address, coefficient(factorer, parts[rate]));
    return ir_dereference(b, ir_offset_bytes(b, address, ir_i64(b, polynomial_offset(offset)), touch->place->type));
}

/* A member of a packed record is less aligned than its type. */
static bool is_plain_element(const IrExpr *place) {
    if (!ir_is_scalar(place->type) || place->type->kind >= IR_F80)
        return false;
    for (const IrExpr *part = place; part->kind != IR_DEREFERENCE; part = part->operands[0])
        if (!part->operand_count || part->operands[0]->type->alignment < place->type->alignment ||
            (part->kind == IR_FIELD && part->field->offset % place->type->alignment))
            return false;
    return true;
}

void factor_addresses(Translation *translation, IrFunction *kernel) {
    if (!translation->target->transaction_size || !usage_of_block(translation->arena, kernel->body).has_loop)
        return;
    IrBuilder b = builder_for_body(translation, kernel);
    Factorer factorer = {.b = b, .kernel = kernel->kernel, .temporaries = temporaries_of(b, kernel->body)};
    TouchList touches = touches_in(b, &(Temporaries){.b = b}, kernel->body);
    bool has_factored = false;
    /* Backwards, so that a load is replaced before those in its subscripts are. */
    for (int i = touches.count - 1; i >= 0; i--) {
        Touch *touch = &touches.items[i];
        bool is_suitable =
            touch->statement->kind == IR_ASSIGN && touch->base->kind == IR_VARIABLE && is_plain_element(touch->place);
        IrExpr *place = is_suitable ? factored(&factorer, touch) : NULL;
        if (!place)
            continue;
        ir_replace_loads_in_block(ir_within(b, &(IrBlock){.statements = {&touch->statement, 1, 1}}), touch->place,
                                  place);
        has_factored = true;
    }
    if (has_factored)
        report_info(translation, kernel->loc, "neighbouring elements share the computation of their address");
}
