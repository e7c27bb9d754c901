enum { HEIGHT = 5, WIDTH = 6 };

#pragma xmp nodes p[*]
#pragma xmp template fixed[HEIGHT][WIDTH], later[:]
#pragma xmp distribute fixed[*][block] onto p
#pragma xmp distribute later[cyclic] onto p

extern double field[HEIGHT][WIDTH];
extern long *samples;
#pragma xmp align field[i][j] with fixed[i][j]
#pragma xmp shadow field[0][1]
#pragma xmp align samples[i] with later[i]

void make_field(int sample_count);
double sum_of(const double a[HEIGHT][WIDTH]);
