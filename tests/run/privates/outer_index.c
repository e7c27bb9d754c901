/* An inner loop that names the outer index as private still reads its value, unless it assigns it. */
#include "check.h"

enum { ROWS = 5, COLUMNS = 70 };

int main(void) {
    int a[ROWS][COLUMNS], b[ROWS][COLUMNS], i, j;
#pragma acc kernels loop independent copyout(a)
    for (i = 0; i < ROWS; i++) {
#pragma acc loop independent private(i, j)
        for (j = 0; j < COLUMNS; j++)
            a[i][j] = 100 * i + j;
    }
#pragma acc parallel copyout(b)
    for (i = 0; i < ROWS; i++) {
        int row = i;
#pragma acc loop gang vector private(i)
        for (j = 0; j < COLUMNS; j++) {
            i = j + 7;
            b[row][j] = i;
        }
    }
    for (i = 0; i < ROWS; i++)
        for (j = 0; j < COLUMNS; j++)
            CHECK(a[i][j] == 100 * i + j && b[i][j] == j + 7);
    return 0;
}
