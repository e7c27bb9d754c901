/* Operators keep their grouping, evaluate each operand as often as C says, and round as on the host. */
#include "../parts/compare.h"

#include <math.h>

static unsigned long long grouping(int i) {
    int a = i - 30, b = 7, c = -3;
    unsigned long long hash = 0;
    MIX(hash, a - (b - c));
    MIX(hash, a / (b / c) + a * (b % c));
    MIX(hash, a % b * 100 + a / c);
    MIX(hash, - -a - -b + +c);
    MIX(hash, (a >> 2) + (1LL << (i % 60)));
    MIX(hash, (a & b) == 2);
    MIX(hash, (a > 0 ? b : 0) ? a : c);
    MIX(hash, (a < b) < (b < a));
    MIX(hash, a = b += c *= i);
    return hash;
}

static int counted(int *calls, int result) {
    *calls = *calls * 10 + 1;
    return result;
}

static unsigned long long side_effects(int i) {
    int calls = 0, place = 0, cells[4] = {1, 2, 3, 4};
    unsigned long long hash = 0;
    MIX(hash, i % 2 && counted(&calls, i % 3));
    MIX(hash, i % 5 || counted(&calls, 0) || place++);
    MIX(hash, i % 7 ? counted(&calls, 4) : ++place);
    cells[place++] += 10;
    cells[counted(&calls, 3)]--;
    MIX(hash, (calls++, calls * 2));
    MIX(hash, sizeof(counted(&calls, 0)));
    i % 2 ? (void)calls++ : (void)0;
    for (int k = 0; k < 4; k++)
        MIX(hash, cells[k] + place);
    return MIX(hash, calls);
}

static int guarded_operands(int i) {
    int divisor = i % 3;
    const int *maybe = i % 2 ? &divisor : 0;
    return (divisor && i / divisor > 10) + 2 * (maybe ? *maybe : -1);
}

static int special_values(int i) {
    double zero = i * 0.0, infinity = 1 / zero, large = 1e16 + zero;
    return (-infinity < -1e308) + 2 * ((large + 1) - large == 0);
}

static double correctly_rounded(int i) {
    return (double)((float)i / 7.0F) + sqrtf((float)i) + sqrt(i) / 3;
}

int main(void) {
    CHECK_FUNCTION(grouping);
    CHECK_FUNCTION(side_effects);
    CHECK_FUNCTION(guarded_operands);
    CHECK_FUNCTION(special_values);
    CHECK_FUNCTION(correctly_rounded);
}
