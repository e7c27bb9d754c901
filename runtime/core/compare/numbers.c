#include "runtime/core/compare/numbers.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool number_is_rounded(const AcccDataType *type) {
    return type->kind == ACCC_TYPE_REAL || type->kind == ACCC_TYPE_COMPLEX;
}

static int part_count(const AcccDataType *type) {
    return type->kind == ACCC_TYPE_COMPLEX ? 2 : 1;
}

bool number_is_single(const AcccDataType *type) {
    return number_is_rounded(type) && type->size / part_count(type) == sizeof(float);
}

static long double part_of(const AcccDataType *type, const char *bytes, int part) {
    size_t size = (size_t)(type->size / part_count(type));
    union {
        float single;
        double usual;
        long double extended;
    } value;
    memcpy(&value, bytes + part * size, size);
    return size == sizeof(float) ? value.single : size == sizeof(double) ? value.usual : value.extended;
}

static long double larger_size(long double size, long double value) {
    value = value < 0 ? -value : value;
    return value > size ? value : size;
}

long double number_size(const AcccDataType *type, const char *bytes) {
    long double size = 0;
    for (int i = 0; i < part_count(type); i++)
        size = larger_size(size, part_of(type, bytes, i));
    return size;
}

long double number_distance(const AcccDataType *type, const char *first, const char *second) {
    long double distance = 0;
    for (int i = 0; i < part_count(type); i++) {
        long double a = part_of(type, first, i), b = part_of(type, second, i);
        if (a != b && !(isnan(a) && isnan(b)))
            distance = larger_size(distance, isfinite(a) && isfinite(b) ? a - b : INFINITY);
    }
    return distance;
}

static void print_integer(const AcccDataType *type, const char *bytes, char *text, size_t size) {
    unsigned long long value = 0, sign = 1ULL << (type->size * CHAR_BIT - 1);
    memcpy(&value, bytes, (size_t)type->size);
    if (type->kind == ACCC_TYPE_SIGNED)
        snprintf(text, size, "%lld", (long long)((value ^ sign) - sign));
    else
        snprintf(text, size, "%llu", value);
}

static void print_bytes(const AcccDataType *type, const char *bytes, char *text, size_t size) {
    size_t length = (size_t)snprintf(text, size, type->size == 1 ? "the byte" : "the bytes");
    for (int i = 0; i < type->size && length < size; i++)
        length += (size_t)snprintf(text + length, size - length, " %02x", (unsigned char)bytes[i]);
}

void number_print(const AcccDataType *type, const char *bytes, char *text, size_t size) {
    int digits = number_is_single(type) ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    if (type->kind == ACCC_TYPE_REAL)
        snprintf(text, size, "%.*Lg", digits, part_of(type, bytes, 0));
    else if (type->kind == ACCC_TYPE_COMPLEX)
        snprintf(text, size, "(%.*Lg, %.*Lg)", digits, part_of(type, bytes, 0), digits, part_of(type, bytes, 1));
    else if (type->kind == ACCC_TYPE_BYTES)
        print_bytes(type, bytes, text, size);
    else
        print_integer(type, bytes, text, size);
}
