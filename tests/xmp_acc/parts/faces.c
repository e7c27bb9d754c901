/* Reflects a halo that is scattered through the array. With an argument, the array is absent. */
#include <stdio.h>

enum { EDGE = 20 };

double cube[EDGE][EDGE][EDGE];
#pragma xmp nodes p[*]
#pragma xmp template t[EDGE]
#pragma xmp distribute t[block] onto p
#pragma xmp align cube[*][*][k] with t[k]
#pragma xmp shadow cube[0][0][1]

int main(int argc, char **argv) {
    (void)argv;
#pragma acc data copyin(cube [0:EDGE]) if (argc == 1)
    {
#pragma xmp reflect(cube) acc
    }
    return 0;
}
