#include "field.h"

#include <xmp.h>

double field[HEIGHT][WIDTH];
long *samples;

void make_field(int sample_count) {
#pragma xmp template_fix later[sample_count]
    samples = xmp_malloc(xmp_desc_of(samples), sample_count);
#pragma xmp loop on later[i]
    for (int i = 0; i < sample_count; i++)
        samples[i] = i;
#pragma xmp loop on fixed[i][j]
    for (int i = 0; i < HEIGHT; i++)
        for (int j = 0; j < WIDTH; j++)
            field[i][j] = i * WIDTH + j;
}

double sum_of(const double a[HEIGHT][WIDTH]) {
#pragma xmp align a[i][j] with fixed[i][j]
#pragma xmp shadow a[0][1]
    double sum = 0;
#pragma xmp loop on fixed[i][j] reduction(+:sum)
    for (int i = 0; i < HEIGHT; i++)
        for (int j = 0; j < WIDTH; j++)
            sum += a[i][j];
    return sum;
}
