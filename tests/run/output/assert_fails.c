/* An assertion that fails in one lane stops the program with its text and place, although others wait for that lane. */
// expect-failure: row * lane != 99
// expect-stderr: assert_fails.c:14
#include <assert.h>

int main(void) {
    int total = 0;
#pragma acc parallel loop gang reduction(+ : total)
    for (int row = 0; row < 4; row++) {
        int sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int lane = 0; lane < 50; lane++) {
            sum += lane;
            assert(row * lane != 99);
        }
        total += sum;
    }
    return total == 0;
}
