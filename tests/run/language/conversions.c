/* C's promotions and conversions, where C++ and OpenCL C have rules or sizes of their own. */
// options: -Wno-sign-compare -Wno-bool-operation
#include "../parts/compare.h"

#include <float.h>
#include <limits.h>
#include <stdbool.h>

static unsigned long long integers(int i) {
    unsigned char byte = (unsigned char)(200 + i);
    signed char tiny = (signed char)(i * 7);
    unsigned short word = (unsigned short)-i;
    unsigned long long hash = 0;
    MIX(hash, byte + byte);
    MIX(hash, ~byte);
    MIX(hash, byte << 9);
    MIX(hash, -word);
    MIX(hash, (char)byte);
    MIX(hash, tiny < 1U);
    MIX(hash, (long)tiny < 1U);
    MIX(hash, tiny / 3U);
    MIX(hash, i % 2 ? tiny : 1U);
    MIX(hash, (unsigned long)tiny >> 60);
    MIX(hash, tiny += 100);
    MIX(hash, byte /= -1);
    MIX(hash, word++ + 1L);
    return hash;
}

static unsigned long long constants(int i) {
    unsigned long long hash = 0;
    MIX(hash, -2147483648 < i);
    MIX(hash, -0x80000000 < i);
    MIX(hash, INT_MIN + i);
    MIX(hash, LLONG_MIN / (i + 2));
    MIX(hash, ULLONG_MAX / (i + 2U));
    MIX(hash, (0ULL - 1 - i) >> 33);
    MIX(hash, 017 + 0b101 + 1LL * i * 3000000000);
    MIX(hash, sizeof 'a' + 10 * sizeof(i < 1) + 100 * sizeof(long long) + 1000 * sizeof(i ? (char)1 : (char)2));
    return hash;
}

static unsigned long long between_real_and_whole(int i) {
    double real = (i - 35) * 0.75;
    int whole = i;
    short narrow = 10;
    unsigned long long hash = 0;
    MIX(hash, (int)real);
    MIX(hash, whole *= 0.75);
    MIX(hash, narrow -= real);
    MIX(hash, (unsigned)(4e9 + i));
    MIX(hash, (unsigned long long)(1e19 + 4096.0 * i) >> 1);
    MIX(hash, (float)(16777217 + i));
    MIX(hash, (double)(ULLONG_MAX - i) / 4);
    MIX(hash, (i + 0.1F == i + 0.1) + 2 * (1 + FLT_EPSILON / 2 == 1) + 4 * (DBL_MIN / 4 > 0));
    MIX(hash, i / 4 * 4.0);
    return hash;
}

static int booleans(int i) {
    double fraction = i * 0.01;
    long wide = (long)i << 32;
    int *pointer = i % 2 ? &i : 0;
    bool from_real = fraction, from_wide = wide, from_pointer = pointer, toggled = i % 2, raised = i % 3;
    toggled--;
    raised += 2;
    return from_real + 2 * from_wide + 4 * from_pointer + 8 * toggled + 16 * raised + 32 * !fraction;
}

static float single_precision(int i) {
    float tenth = 0.1F * (float)i;
    float widened = tenth * 0.1;
    return widened / 3;
}

int main(void) {
    CHECK_FUNCTION(integers);
    CHECK_FUNCTION(constants);
    CHECK_FUNCTION(between_real_and_whole);
    CHECK_FUNCTION(booleans);
    CHECK_FUNCTION(single_precision);
}
