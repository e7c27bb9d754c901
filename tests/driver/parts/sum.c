/* Prints 4950. It is C89, so that every dialect can take it. */
#include <stdio.h>

#define COUNT 100

int main(void) {
    int i, total = 0, numbers[COUNT];
    for (i = 0; i < COUNT; i++)
        numbers[i] = i;
#pragma acc parallel loop copyin(numbers[0 : COUNT]) reduction(+ : total)
    for (i = 0; i < COUNT; i++)
        total += numbers[i];
    printf("%d\n", total);
    return 0;
}
