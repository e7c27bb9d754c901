/* A loop that is found to be parallel takes the gangs, although one inside it asks for them. */
#include "check.h"

int main(void) {
    int cells[13][20] = {{0}}, rows[13] = {0};
#pragma acc kernels num_gangs(3)
    for (int i = 0; i < 13; i++) {
#pragma acc loop independent gang(static : 5) vector
        for (int j = 0; j < 20; j++)
            cells[i][j] = i + j;
        rows[i] += cells[i][19] + cells[i][0];
    }
    for (int i = 0; i < 13; i++)
        CHECK_EQUAL(2 * i + 19, rows[i]);
}
