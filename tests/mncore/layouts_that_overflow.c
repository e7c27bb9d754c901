// targets: mncore
static double cube[64][64][64], line[1024], large[1024][1024];

void overflow(void) {
#pragma acc enter data create(line) l2([16]) // expect-warning: 'l2' does not fit the 8 L2Bs that MN-Core 2 has
#pragma acc enter data create(line) device_type(MN_Core) l2([16])
#pragma acc enter data create(cube) device_type(MN_Core) l2([2][2][4]) // expect-warning: a grid of 2 x 2 x 4 is used
#pragma acc enter data create(cube) mab([1][2][1]) // expect-warning: 'mab' does not fit the 16 MABs
#pragma acc enter data create(large) l2([MAX]) l1([MAX]) // expect-error: 'large'
}
