/* What does not fit in the buffer is reported, and the next region has the whole buffer again. */
// refused-by-mncore: no input or output
// env: ACCC_PRINTF_BYTES=264
// expect-output: 0123456789[  -1|ff|+2.50  |ab|%]
// expect-stderr: printf_overflow.c:10: warning: the output of about 90 calls of printf was lost
#include <stdio.h>

int main(void) {
    /* 30 words follow the buffer's head, and each call takes 3. */
#pragma acc serial
    for (int i = 0; i < 100; i++)
        printf("%.*d", 1, i);
#pragma acc serial async
    printf("[%*d|%hhx|%+-7.2f|%.2s|%%]\n", 4, -1, -1, 2.5, "abc");
    return 0;
}
