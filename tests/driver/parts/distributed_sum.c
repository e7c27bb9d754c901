/* Prints 4950, once. */
#include <stdio.h>

#pragma xmp nodes p[*]
#pragma xmp template t[100]
#pragma xmp distribute t[block] onto p

int main(void) {
    int total = 0;
#pragma xmp loop on t[i] reduction(+ : total)
    for (int i = 0; i < 100; i++)
        total += i;
#pragma xmp task on p[0]
    printf("%d\n", total);
    return 0;
}
