/* Every operator on the integer types, whose identities and wrap-around differ. */
#include "parts/operators.h"

#include <stdbool.h>

static void booleans(int count, int odd_one) {
    bool all = true, any = false, sum = false, most = false, least = true, parity = false, common = true;
#pragma acc parallel loop reduction(&& : all) reduction(|| : any) reduction(+ : sum) reduction(max : most) \
    reduction(min : least) reduction(^ : parity) reduction(& : common)
    for (int i = 0; i < count; i++) {
        bool hit = i == odd_one;
        all = all && !hit;
        any = any || hit;
        sum += i < 256;
        most = hit > most ? hit : most;
        least = (!hit) < least ? !hit : least;
        parity ^= hit;
        common &= !hit;
    }
    bool found = odd_one < count;
    CHECK_EQUAL(!found, all);
    CHECK_EQUAL(found, any);
    CHECK_EQUAL(1, *(unsigned char *)&sum);
    CHECK_EQUAL(found, most);
    CHECK_EQUAL(!found, least);
    CHECK_EQUAL(found, parity);
    CHECK_EQUAL(!found, common);
}

static void beyond_32_bits(int count) {
    long long sum = 0, least = 1LL << 62;
    unsigned long most = 0;
#pragma acc parallel loop reduction(+ : sum) reduction(min : least) reduction(max : most)
    for (int i = 0; i < count; i++) {
        sum += (1LL << 53) + 1;
        least = (1LL << 60) - i < least ? (1LL << 60) - i : least;
        most = (unsigned long)i << 55 > most ? (unsigned long)i << 55 : most;
    }
    CHECK_EQUAL(count * ((1LL << 53) + 1), sum);
    CHECK_EQUAL((1LL << 60) - (count - 1), least);
    CHECK_EQUAL((unsigned long)(count - 1) << 55, most);
}

int main(void) {
    CHECK_OPERATORS(char, 150, parallel loop);
    CHECK_OPERATORS(unsigned char, 150, parallel loop);
    CHECK_OPERATORS(short, 300, parallel loop);
    CHECK_OPERATORS(unsigned short, 300, parallel loop);
    CHECK_OPERATORS(unsigned, 300, parallel loop);
    CHECK_OPERATORS(unsigned long long, 300, parallel loop);
    booleans(300, 299);
    booleans(300, 300);
    beyond_32_bits(300);
}
