/* Unions reinterpret bytes as on the host, and enums have the host's values and sizes. */
#include "../parts/compare.h"

#include <stdint.h>

enum { N = 30 };

typedef enum { BELOW = -2, LEVEL, ABOVE = 7, BEYOND } Side;
typedef enum __attribute__((packed)) { WHOLE, REAL, TEXT } Kind;
enum { HIGH_BIT = 1ULL << 40 };

typedef struct {
    Kind kind;
    Side side;
    union {
        int whole;
        double real;
        char text[11];
    };
} Value;

static unsigned long long reinterpreted(int i) {
    union {
        double real;
        uint64_t bits;
        struct {
            uint32_t low, high;
        } words;
        unsigned char bytes[8];
    } number = {i + 0.1};
    number.words.high ^= 1U << 31;
    number.bytes[i % 4] = 0;
    return number.bits + (number.real < 0);
}

static long long enumerations(int i) {
    enum { LOCAL = BEYOND * 2, NEXT } step = i % 2 ? LOCAL : NEXT;
    Side side = i % 3 ? BELOW : ABOVE;
    Kind kind = (Kind)(i * 100);
    side++;
    return (long long)(HIGH_BIT + sizeof(Kind)) + (side < 0) + side * (int)step + kind;
}

static void tagged_values(void) {
    Value values[N];
#pragma acc parallel loop copyout(values)
    for (int i = 0; i < N; i++) {
        Kind kind = (Kind)(i % 3);
        if (kind == WHOLE)
            values[i] = (Value){kind, BELOW, .whole = -i};
        else if (kind == REAL)
            values[i] = (Value){kind, LEVEL, .real = i / 4.0};
        else
            values[i] = (Value){kind, BEYOND, .text = "0123456789"};
    }
    for (int i = 0; i < N; i += 3) {
        CHECK(values[i].kind == WHOLE && values[i].side == BELOW && values[i].whole == -i);
        CHECK(values[i + 1].kind == REAL && values[i + 1].side == LEVEL && values[i + 1].real == (i + 1) / 4.0);
        CHECK(values[i + 2].side == BEYOND && values[i + 2].text[9] == '9' && !values[i + 2].text[10]);
    }
}

int main(void) {
    CHECK_FUNCTION(reinterpreted);
    CHECK_FUNCTION(enumerations);
    tagged_values();
}
