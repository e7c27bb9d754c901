enum { N = 10 };

extern float share;
extern double field[N];
#pragma xmp nodes p[*]
#pragma xmp gpunodes g[1] on p
#pragma xmp template t[N]
#pragma xmp distribute t[block] onto p
#pragma xmp gpudata t(share)
#pragma xmp align field[i] with t[i]

void fill_field(void);
