#include "backends/common/printer.h"

#include "translator/ir/walk.h"

#include <math.h>
#include <string.h>

/* Bitwise and logical operators share one level and never chain with each other, which also keeps compilers quiet. */
typedef enum Precedence { ANYTHING, LOGIC, COMPARISON, SHIFT, SUM, PRODUCT, PREFIX, POSTFIX } Precedence;

static Precedence precedence_of_operator(IrExprKind kind) {
    if (kind == IR_ADD || kind == IR_SUBTRACT || kind == IR_OFFSET || kind == IR_DISTANCE)
        return SUM;
    if (kind >= IR_MULTIPLY && kind <= IR_REMAINDER)
        return PRODUCT;
    if (kind == IR_SHIFT_LEFT || kind == IR_SHIFT_RIGHT)
        return SHIFT;
    return kind >= IR_EQUAL && kind <= IR_GREATER_EQUAL ? COMPARISON : LOGIC;
}

static IrSpace space_pointed_into(const IrExpr *pointer) {
    switch (pointer->kind) {
    case IR_VARIABLE:
        return pointer->variable->pointee_space;
    case IR_ADDRESS: {
        const IrExpr *place = pointer->operands[0];
        while (place->kind == IR_FIELD || place->kind == IR_ELEMENT)
            place = place->operands[0];
        return place->kind == IR_VARIABLE ? place->variable->space : space_pointed_into(place->operands[0]);
    }
    case IR_SELECT:
        return space_pointed_into(pointer->operands[pointer->operands[1]->kind == IR_CONSTANT ? 2 : 1]);
    case IR_OFFSET:
    case IR_CONVERT:
        return pointer->operands[0]->type->kind == IR_POINTER ? space_pointed_into(pointer->operands[0]) : SPACE_GLOBAL;
    default:
        return SPACE_GLOBAL;
    }
}

static bool is_emulated(const Printer *printer, const IrType *type) {
    return type->kind == IR_F80 && !printer->dialect->has_long_double;
}

static const char *real_spelling(Printer *printer, const IrExpr *constant) {
    bool is_long = constant->type->kind == IR_F80 && !is_emulated(printer, constant->type),
         is_float = constant->type->kind == IR_F32;
    long double value = is_long ? constant->real : (double)constant->real;
    if (!isfinite(value)) {
        const char *bits = isnan(value) ? "7ff8" : value > 0 ? "7ff0" : "fff0";
        return arena_format(printer->arena, "((%s)accc_f64_from_bits(0x%s000000000000UL))",
                            value_type_spelling(printer, constant->type, SPACE_GLOBAL), bits);
    }
    const char *digits = arena_format(printer->arena, "%.*Lg", is_long ? 21 : is_float ? 9 : 17, value);
    return arena_format(printer->arena, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0",
                        is_long    ? "L"
                        : is_float ? "f"
                                   : "");
}

static const char *constant_spelling(Printer *printer, const IrExpr *constant) {
    const IrType *type = constant->type;
    long long value = constant->integer;
    if (ir_is_float(type))
        return real_spelling(printer, constant);
    /* A bare 0 suits every address space. */
    if (type->kind == IR_POINTER)
        return printer->dialect->pointee_qualifiers[SPACE_GLOBAL]
                   ? "0"
                   : arena_format(printer->arena, "((%s)0)", type_spelling(printer, type, SPACE_GLOBAL));
    const char *suffix = type->size == 8 ? "L" : "";
    if (type->size >= 4 && ir_is_unsigned(type))
        return arena_format(printer->arena, "%lluU%s", (unsigned long long)value, suffix);
    if (value == (type->size == 8 ? INT64_MIN : INT32_MIN))
        return arena_format(printer->arena, "(%lld%s - 1)", value + 1, suffix);
    return arena_format(printer->arena, "%lld%s", value, suffix);
}

static void print_operand(Printer *printer, const IrExpr *value, Precedence context);

static void print_variable(Printer *printer, const IrVar *variable) {
    const char *name = variable_name(printer, variable);
    if (printer->is_launcher && variable->type->kind == IR_POINTER)
        print(printer, "((%s)%s.address)", type_spelling(printer, variable->type, SPACE_GLOBAL), name);
    else
        print(printer, variable->length ? "%s[0]" : "%s", name);
}

static void print_subscript(Printer *printer, const IrExpr *index) {
    print(printer, "[");
    print_value(printer, index);
    print(printer, "]");
}

static void print_place(Printer *printer, const IrExpr *place) {
    const IrExpr *base = place->operands[0];
    if (!ir_is_place(place)) {
        print_operand(printer, place, POSTFIX);
    } else if (place->kind == IR_VARIABLE) {
        print_variable(printer, place->variable);
    } else if (place->kind == IR_FIELD) {
        print_place(printer, base);
        print(printer, ".%s", plain_identifier(printer, place->field->name));
    } else if (place->kind == IR_ELEMENT) {
        print_place(printer, base);
        print_subscript(printer, place->operands[1]);
    } else if (base->kind == IR_OFFSET) {
        print_operand(printer, base->operands[0], POSTFIX);
        print_subscript(printer, base->operands[1]);
    } else {
        print_operand(printer, base, POSTFIX);
        print(printer, "[0]");
    }
}

static void print_load(Printer *printer, const IrExpr *place) {
    const char *loader = printer->is_launcher && !ir_place_variable(place) ? "ACCC_READ("
                         : is_emulated(printer, place->type)               ? "accc_f80_load("
                                                                           : "";
    print(printer, "%s", loader);
    print_place(printer, place);
    print(printer, "%s", *loader ? ")" : "");
}

static void print_function_call(Printer *printer, const IrExpr *call) {
    const Dialect *dialect = printer->dialect;
    if (call->kind == IR_BUILTIN) {
        print(printer, "%s", call->name);
    } else {
        const IrType *type = call->operands[0]->type;
        bool is_double = type->kind == IR_F64 || is_emulated(printer, type);
        print(printer, "%s%s%s", dialect->math_prefix, call->name,
              dialect->overloads_math || is_double ? ""
              : type->kind == IR_F32               ? "f"
                                                   : "l");
    }
    for (int i = 0; i < call->operand_count; i++) {
        print(printer, "%s", i ? ", " : "(");
        print_value(printer, call->operands[i]);
    }
    print(printer, "%s", call->operand_count ? ")" : "");
}

static void print_prefix(Printer *printer, const IrExpr *value) {
    const IrExpr *operand = value->operands[0];
    /* The address of a pointer variable is that of a stored pointer, which has no type of its own. */
    if (value->kind == IR_CONVERT || (value->kind == IR_ADDRESS && operand->type->kind == IR_POINTER))
        print(printer, "(%s)", value_type_spelling(printer, value->type, space_pointed_into(value)));
    /* OpenCL converts only between pointers and integers of their size. */
    if (value->kind == IR_CONVERT && (value->type->kind == IR_POINTER) != (operand->type->kind == IR_POINTER))
        print(printer, "(long)");
    print(printer, "%s", ir_operator_symbol(value->kind));
    if (value->kind == IR_ADDRESS)
        print_place(printer, operand);
    else
        print_operand(printer, operand, value->kind == IR_NEGATE ? POSTFIX : PREFIX);
}

static void print_select(Printer *printer, const IrExpr *select) {
    print_operand(printer, select->operands[0], LOGIC);
    print(printer, " ? ");
    print_operand(printer, select->operands[1], LOGIC);
    print(printer, " : ");
    print_operand(printer, select->operands[2], ANYTHING);
}

static void print_binary(Printer *printer, const IrExpr *value) {
    Precedence own = precedence_of_operator(value->kind);
    Precedence tighter = own >= SUM ? own + 1 : value->kind >= IR_AND ? COMPARISON : own == COMPARISON ? SHIFT : PREFIX;
    bool chains = own >= SUM || (own == LOGIC && value->operands[0]->kind == value->kind);
    print_operand(printer, value->operands[0], chains ? own : tighter);
    print(printer, " %s ", ir_operator_symbol(value->kind));
    print_operand(printer, value->operands[1], tighter);
}

static Precedence precedence_of(const IrExpr *value) {
    if (value->kind == IR_CONSTANT)
        return (ir_is_float(value->type) ? signbit(value->real) : value->integer < 0) ? PREFIX : POSTFIX;
    if (ir_is_place(value) || value->kind == IR_MATH || value->kind == IR_BUILTIN)
        return POSTFIX;
    if (value->kind == IR_SELECT)
        return ANYTHING;
    return value->operand_count == 1 ? PREFIX : precedence_of_operator(value->kind);
}

static void print_operand(Printer *printer, const IrExpr *value, Precedence context) {
    bool needs_parentheses = precedence_of(value) < context;
    print(printer, "%s", needs_parentheses ? "(" : "");
    if (value->kind == IR_CONSTANT)
        print(printer, "%s", constant_spelling(printer, value));
    else if (ir_is_place(value))
        print_load(printer, value);
    else if (value->kind == IR_MATH || value->kind == IR_BUILTIN)
        print_function_call(printer, value);
    else if (value->kind == IR_SELECT)
        print_select(printer, value);
    else if (value->operand_count == 1)
        print_prefix(printer, value);
    else
        print_binary(printer, value);
    print(printer, "%s", needs_parentheses ? ")" : "");
}

void print_value(Printer *printer, const IrExpr *value) {
    print_operand(printer, value, ANYTHING);
}

void print_compared(Printer *printer, const IrExpr *value) {
    print_operand(printer, value, SHIFT);
}

void print_stored(Printer *printer, const IrExpr *value) {
    if (!is_emulated(printer, value->type)) {
        print_value(printer, value);
    } else if (ir_is_place(value)) {
        print_place(printer, value);
    } else {
        print(printer, "accc_f80_store(");
        print_value(printer, value);
        print(printer, ")");
    }
}
