#include "split_field.h"

float share = 0.7F;
double field[N];

void fill_field(void) {
#pragma xmp loop on t[i]
    for (int i = 0; i < N; i++)
        field[i] = i;
}
