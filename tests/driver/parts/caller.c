/* Prints 4950, with the help of a routine from another file. */
#include <stdio.h>

#pragma acc routine seq
int weigh(int number);

int main(void) {
    int total = 0;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < 100; i++)
        total += weigh(i);
    printf("%d\n", total);
    return 0;
}
