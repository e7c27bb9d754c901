// Sizes, alignments, offsets and bit-fields are the host compiler's.
// targets: host
#include "parts/agree.h"

#include <stddef.h>
#include <string.h>

struct plain { char a; double b; short c[3]; long double d; };
struct __attribute__((packed)) packed { char a; int b; long c __attribute__((aligned(2))); };
struct aligned { char a; _Alignas(32) char b; } __attribute__((aligned(64)));
struct flexible { char a; int rest[]; };
struct nested { char a; union { short b; struct { char c; long d; }; }; };
struct bits { char a; int b : 20; int c : 20; int : 0; unsigned d : 3; long e : 50; _Bool f : 1; };
struct __attribute__((packed)) packed_bits { char a : 3; int b : 31; short c : 9; };
struct unnamed_bits { char a; long : 3; };
#pragma pack(push, outer, 2)
struct under_pack { char a; double b; int c : 30; int d : 30; };
#pragma pack(push, 1)
struct under_inner_pack { char a; double b; };
#pragma pack(pop, outer)
struct after_pack { char a; double b; };
_Pragma("pack(4)") struct under_operator { char a; double b; }; _Pragma("pack()")

typedef int loose_int __attribute__((aligned(1)));
typedef unsigned half_word __attribute__((mode(HI)));
typedef float four_floats __attribute__((vector_size(16)));
struct with_typedefs { char a; loose_int b; half_word c; four_floats d; __builtin_va_list e; };

enum small { SMALL = 1 };
enum __attribute__((packed)) tiny { TINY = -129 };
enum wide { WIDE = 1L << 40, WIDER };

#define SHAPE(X, type) X(sizeof(type)) X(_Alignof(type))
#define LAYOUTS(X)                                                                                       \
    SHAPE(X, struct plain) SHAPE(X, struct packed) SHAPE(X, struct aligned) SHAPE(X, struct flexible)    \
    SHAPE(X, struct nested) SHAPE(X, struct bits) SHAPE(X, struct packed_bits)                           \
    SHAPE(X, struct unnamed_bits) SHAPE(X, struct under_pack) SHAPE(X, struct under_inner_pack)          \
    SHAPE(X, struct after_pack) SHAPE(X, struct under_operator) SHAPE(X, struct with_typedefs)           \
    SHAPE(X, enum small) SHAPE(X, enum tiny) SHAPE(X, enum wide) SHAPE(X, max_align_t)                   \
    X(offsetof(struct plain, c[2])) X(offsetof(struct packed, c)) X(offsetof(struct aligned, b))         \
    X(offsetof(struct flexible, rest)) X(offsetof(struct nested, d)) X(offsetof(struct under_pack, b))   \
    X(offsetof(struct with_typedefs, c)) X(offsetof(struct with_typedefs, e))                            \
    X(sizeof(char[(size_t)&((struct plain *)0)->d])) X((enum small)-1) X((enum tiny)-1) X(WIDER)         \
    X(bits.b) X(bits.c) X(bits.d) X(bits.e) X(bits.f) X(bits.d - 8 < 0) X(-bits.d) X((bits.d |= 0) - 8 < 0)               \
    X(packed_bits.b) X(packed_bits.c) X(under_pack.c) X(under_pack.d)

static void fill(void *object, size_t size) {
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)object)[i] = (unsigned char)(37 * i + 11);
}

int main(void) {
    struct bits bits;
    struct packed_bits packed_bits;
    struct under_pack under_pack;
    fill(&bits, sizeof bits);
    fill(&packed_bits, sizeof packed_bits);
    fill(&under_pack, sizeof under_pack);
    CHECK_AGREEMENT(LAYOUTS);
}
