/* Bit intrinsics on scalar constants. Integers of kind 16 are left to run time. */
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

static int64_t number(const Folding *folding, int position) {
    return folding->arguments.items[position]->value->integer;
}

static int width(const Folding *folding) {
    return 8 * folding->arguments.items[0]->type->kind;
}

static uint64_t low_mask(int64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t first_bits(const Folding *folding) {
    return (uint64_t)number(folding, 0) & low_mask(width(folding));
}

static const FValue *bits_result(const Folding *folding, uint64_t bits) {
    return folding->type->kind > 8 ? NULL : sema_integer_value(folding->arena, sema_wrap(bits, folding->type->kind));
}

/* not, iand, ior, ieor */
const FValue *fold_bitwise(const Folding *folding) {
    uint64_t a = number(folding, 0);
    if (folds(folding, "not"))
        return bits_result(folding, ~a);
    uint64_t b = number(folding, 1);
    return bits_result(folding, folds(folding, "iand") ? a & b : folds(folding, "ior") ? a | b : a ^ b);
}

/* btest, ibset, ibclr */
const FValue *fold_single_bit(const Folding *folding) {
    if (number(folding, 1) < 0 || number(folding, 1) >= 64)
        return NULL;
    uint64_t bits = first_bits(folding), bit = UINT64_C(1) << number(folding, 1);
    return bits_result(folding, folds(folding, "btest")   ? (bits & bit) != 0
                                : folds(folding, "ibset") ? bits | bit
                                                          : bits & ~bit);
}

const FValue *fold_ibits(const Folding *folding) {
    if (number(folding, 1) < 0 || number(folding, 1) >= 64 || number(folding, 2) < 0)
        return NULL;
    return bits_result(folding, first_bits(folding) >> number(folding, 1) & low_mask(number(folding, 2)));
}

/* ishft, shiftl, shiftr, shifta */
const FValue *fold_shift(const Folding *folding) {
    int64_t count = number(folding, 1);
    if (count <= -64 || count >= 64)
        return NULL;
    if (folds(folding, "shifta"))
        return count < 0 ? NULL : bits_result(folding, number(folding, 0) >> count);
    int64_t leftwards = folds(folding, "shiftr") ? -count : count;
    return bits_result(folding, leftwards < 0 ? first_bits(folding) >> -leftwards : first_bits(folding) << leftwards);
}

/* popcnt, poppar, leadz, trailz */
const FValue *fold_bit_count(const Folding *folding) {
    uint64_t bits = first_bits(folding);
    if (width(folding) > 64)
        return NULL;
    if (folds(folding, "leadz"))
        return bits_result(folding, bits ? __builtin_clzll(bits) - (64 - width(folding)) : width(folding));
    if (folds(folding, "trailz"))
        return bits_result(folding, bits ? __builtin_ctzll(bits) : width(folding));
    return bits_result(folding, folds(folding, "poppar") ? __builtin_parityll(bits) : __builtin_popcountll(bits));
}

/* maskl, maskr */
const FValue *fold_mask(const Folding *folding) {
    int64_t count = number(folding, 0), size = 8 * folding->type->kind;
    if (count < 0 || count > size)
        return NULL;
    return bits_result(folding, folds(folding, "maskr") ? low_mask(count) : ~low_mask(size - count));
}

/* Between a scalar integer and a real of its size, which is how programs spell an infinity or a NaN. */
const FValue *fold_transfer(const Folding *folding) {
    const FExpr *source = folding->arguments.items[0];
    const FType *from = source->type, *to = folding->type;
    if (!sema_is_constant(source) || source->rank || folding->arguments.items[1]->rank || folding->arguments.items[2] ||
        from->kind != to->kind)
        return NULL;
    if (from->base == F_INTEGER && to->base == F_REAL)
        return sema_real_from_bits(folding->arena, source->value->integer, to->kind);
    if (from->base != F_REAL || to->base != F_INTEGER || to->kind > 8)
        return NULL;
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &(float){(float)source->value->real}, sizeof narrow);
    memcpy(&wide, &(double){(double)source->value->real}, sizeof wide);
    return bits_result(folding, to->kind == 4 ? narrow : wide);
}
