/* A lane's own data. Each object is taken apart into slots, until an access shows that it cannot be. It is then an
 * array in LM, and the kernel is flattened again. */
#include "backends/mncore/flatten/flattener.h"

#include "backends/mncore/stream.h"

#include <limits.h>

enum { WORD_SIZE = 8, BYTE_BITS = 8 };
/* Where objects seem to lie, for a program that compares their addresses. */
#define FIRST_ADDRESS (INT64_C(1) << 62)
#define ADDRESS_STEP (INT64_C(1) << 32)

typedef enum Shape {
    IN_SLOTS,
    IN_ELEMENTS, /* It has computed subscripts. */
    IN_WORDS,    /* Its accesses differ in type, so they pick bits out of 64-bit elements. */
} Shape;

typedef struct Part {
    int64_t offset;
    const IrType *type;
    int slot; /* A pointer has the next one too. */
} Part;

struct PrivateObject {
    const IrVar *variable;
    Shape shape;
    LIST(Part) parts;
    const IrType *element; /* Once it is an array. */
    IrExpr *length;        /* The host term for a variable length. */
};

static PrivateObject *object_of(Flattener *f, const IrVar *variable) {
    PrivateObject *object = map_get(&f->findings->objects, variable);
    if (!object) {
        object = ARENA_NEW(f->arena, PrivateObject);
        object->variable = variable;
        map_put(f->arena, &f->findings->objects, variable, object);
    }
    return object;
}

Pointer address_of_private(Flattener *f, const IrVar *variable) {
    IrExpr *origin = map_get(&f->origins, variable);
    if (!origin) {
        origin = new_variable(f, ir_type(IR_U64));
        leaf_of(origin)->object = object_of(f, variable);
        map_put(f->arena, &f->origins, variable, origin);
        MnStmtList *out = f->out;
        f->out = &f->prologue;
        emit_assignment(f, origin, ir_i64(f->b, FIRST_ADDRESS + ADDRESS_STEP * leaf_of(origin)->number));
        f->out = out;
    }
    return (Pointer){origin, ir_i64(f->b, 0)};
}

void declare_private(Flattener *f, const IrVar *variable) {
    PrivateObject *object = object_of(f, variable);
    LIST_FOR (part, object->parts)
        for (int i = 0; i <= (part.type->kind == IR_POINTER); i++)
            set_slot(f, &f->path, part.slot + i, NULL);
    if (!variable->length)
        return;
    object->length = host_term(f, evaluate_number(f, variable->length));
    if (!object->length || mentions_counter(object->length, 0, INT_MAX)) {
        refuse(f,
               "the size of '%s' differs between iterations, and all PEs lay out their memory alike; give it one size",
               variable->name);
        object->length = ir_i64(f->b, 1);
    }
}

static bool is_same_scalar(const IrType *a, const IrType *b) {
    return a->kind == b->kind;
}

static void reshape(Flattener *f, PrivateObject *object, Shape shape, const IrType *element) {
    object->shape = shape;
    object->element = element;
    f->findings->has_reshaped_an_object = true;
}

static Part add_part(Flattener *f, PrivateObject *object, int64_t offset, const IrType *type) {
    Part part = {offset, type, f->findings->slots.count};
    LIST_PUSH(f->arena, f->findings->slots, term_type(type));
    if (type->kind == IR_POINTER)
        LIST_PUSH(f->arena, f->findings->slots, ir_type(IR_I64));
    LIST_PUSH(f->arena, object->parts, part);
    return part;
}

/* Returns the slot, or -1 if the object is an array. */
static int find_slot(Flattener *f, PrivateObject *object, const IrExpr *offset, const IrType *type) {
    if (object->shape == IN_SLOTS && offset->kind == IR_CONSTANT) {
        bool overlaps = false;
        LIST_FOR (part, object->parts) {
            if (part.offset == offset->integer && is_same_scalar(part.type, type))
                return part.slot;
            overlaps |= part.offset < offset->integer + type->size && offset->integer < part.offset + part.type->size;
        }
        if (!overlaps)
            return add_part(f, object, offset->integer, type).slot;
    }
    if (object->shape == IN_SLOTS)
        reshape(f, object, IN_ELEMENTS, type);
    if (object->shape == IN_ELEMENTS && !is_same_scalar(object->element, type))
        reshape(f, object, IN_WORDS, ir_type(IR_U64));
    return -1;
}

static int array_of(Flattener *f, const PrivateObject *object) {
    IrBuilder b = f->b;
    IrExpr *count = object->length ? ir_convert(b, ir_type(IR_I64), object->length) : ir_i64(b, 1);
    IrExpr *bytes = ir_binary_number(b, IR_MULTIPLY, count, object->variable->type->size);
    IrExpr *length = ir_divide_up(b, bytes, ir_i64(b, object->element->size));
    if (length->kind == IR_CONSTANT && length->integer > MN_BANK_ROOM)
        refuse(f,
               "each iteration's own '%s' takes %lld long words, and a PE has room for %d; make it smaller, or give "
               "the iterations rows of one shared array",
               object->variable->name, (long long)length->integer, MN_BANK_ROOM);
    int *number = map_get(&f->arrays, object);
    if (number)
        return *number;
    number = ARENA_NEW(f->arena, int);
    *number = f->kernel->arrays.count;
    LIST_PUSH(f->arena, f->kernel->arrays, ((MnArray){term_type(object->element)->kind, export_term(f, length)}));
    map_put(f->arena, &f->arrays, object, number);
    return *number;
}

/* NULL unless each term of the sum is plainly a multiple. */
static IrExpr *divide_terms(IrBuilder b, IrExpr *sum, int64_t size) {
    if (sum->kind == IR_CONSTANT)
        return sum->integer % size ? NULL : ir_i64(b, sum->integer / size);
    IrExpr *right = sum->kind == IR_ADD || sum->kind == IR_MULTIPLY ? divide_terms(b, sum->operands[1], size) : NULL;
    IrExpr *left = right && sum->kind == IR_ADD ? divide_terms(b, sum->operands[0], size) : sum->operands[0];
    return right && left ? ir_binary(b, sum->kind, left, right) : NULL;
}

/* The mapping needs no index register for a subscript that it can see to be linear. */
static IrExpr *index_at(Flattener *f, const PrivateObject *object, IrExpr *offset) {
    IrExpr *formula = host_term_without_loads(f, offset);
    offset = formula ? formula : offset;
    IrExpr *index = divide_terms(f->b, offset, object->element->size);
    return index ? index : ir_binary_number(f->b, IR_SHIFT_RIGHT, offset, __builtin_ctzll(object->element->size));
}

static IrExpr *read_element(Flattener *f, const PrivateObject *object, IrExpr *offset) {
    IrExpr *value = new_variable(f, term_type(object->element));
    MnStmt *read = emit(f, MN_READ_PRIVATE);
    read->variable = leaf_of(value)->number;
    read->array = array_of(f, object);
    read->index = export_term(f, index_at(f, object, offset));
    return value;
}

static IrExpr *shift_in_word(Flattener *f, const PrivateObject *object, IrExpr *offset, const IrType *type) {
    IrExpr *byte = ir_binary_number(f->b, IR_BIT_AND, offset, WORD_SIZE - 1);
    if (type->size > WORD_SIZE || (byte->kind == IR_CONSTANT && byte->integer + type->size > WORD_SIZE))
        refuse(f, "'%s' is used as several types, and one of them does not lie within a 64-bit word; split it up",
               object->variable->name);
    return ir_convert(f->b, ir_type(IR_U64), ir_binary_number(f->b, IR_MULTIPLY, byte, BYTE_BITS));
}

Value load_private(Flattener *f, PrivateObject *object, IrExpr *offset, const IrType *type) {
    int slot = find_slot(f, object, offset, type);
    if (slot >= 0)
        return (Value){slot_value_or_zero(f, &f->path, slot),
                       type->kind == IR_POINTER ? slot_value_or_zero(f, &f->path, slot + 1) : NULL};
    IrExpr *value = read_element(f, object, offset);
    if (object->shape == IN_WORDS)
        value = ir_from_bits(f->b, term_type(type),
                             ir_binary(f->b, IR_SHIFT_RIGHT, value, shift_in_word(f, object, offset, type)));
    return as_type(f, type, value);
}

static IrExpr *word_with(Flattener *f, const PrivateObject *object, IrExpr *offset, const IrType *type, IrExpr *value) {
    IrBuilder b = f->b;
    IrExpr *shift = shift_in_word(f, object, offset, type);
    IrExpr *bits = ir_convert(b, object->element, ir_to_bits(b, value));
    if (type->size >= WORD_SIZE)
        return bits;
    IrExpr *ones = ir_integer(b, object->element, (INT64_C(1) << (BYTE_BITS * type->size)) - 1);
    IrExpr *others = ir_unary(b, IR_COMPLEMENT, ir_binary(b, IR_SHIFT_LEFT, ones, shift));
    return ir_binary(b, IR_BIT_OR, ir_binary(b, IR_BIT_AND, read_element(f, object, offset), others),
                     ir_binary(b, IR_SHIFT_LEFT, bits, shift));
}

void store_private(Flattener *f, PrivateObject *object, IrExpr *offset, const IrType *type, Value value) {
    int slot = find_slot(f, object, offset, type);
    if (slot >= 0) {
        set_slot(f, &f->path, slot, hold(f, value.origin));
        if (value.offset)
            set_slot(f, &f->path, slot + 1, hold(f, value.offset));
        return;
    }
    IrExpr *element = as_number(f, value);
    if (object->shape == IN_WORDS)
        element = word_with(f, object, offset, type, element);
    MnStmt *write = emit(f, MN_WRITE_PRIVATE);
    write->condition = export_condition(f, path_condition(&f->path));
    write->array = array_of(f, object);
    write->index = export_term(f, index_at(f, object, offset));
    write->value = export_term(f, element);
}

void reduce_private(Flattener *f, const IrReduction *reduction, IrExpr *target) {
    const PrivateObject *object = object_of(f, reduction->accumulator);
    if (object->shape == IN_WORDS) {
        refuse(f, "'%s' is reduced, and used as more than one type; use it only as its own", object->variable->name);
    } else if (object->shape == IN_ELEMENTS) {
        LIST_PUSH(f->arena, f->kernel->reductions,
                  ((MnReduction){reduction->operation, object->element->kind, true, array_of(f, object),
                                 export_term(f, target)}));
    } else {
        LIST_FOR (part, object->parts) {
            if (part.offset < 0 || part.offset >= object->variable->type->size)
                continue;
            IrExpr *share = copy_of(f, slot_value_or_zero(f, &f->path, part.slot));
            LIST_PUSH(f->arena, f->kernel->reductions,
                      ((MnReduction){reduction->operation, part.type->kind, false, leaf_of(share)->number,
                                     export_term(f, ir_binary_number(f->b, IR_ADD, target, part.offset))}));
        }
    }
}
