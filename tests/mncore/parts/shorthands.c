#define MAX 3 /* In a layout it is the keyword all the same. */
#define FOUR (2 * 2)

struct Grid {
    double *cells;
};

static double a[32][32], b[32][32], c[64], d[8][8][8];

void shorthands(struct Grid *grid, int n) {
#pragma acc enter data copyin(a, b, c [0:MAX]) l2(a, b[FOUR][4]; c[4]) shadow(a [1:2][3])
#pragma acc enter data create(d) l2([MAX][2]) l1(d[1]) mab pe(d[2][2])
#pragma acc enter data copyin(grid->cells [0:n]) l2([2]) device_type(MN_Core) l2(grid->cells[8])
#pragma acc enter data copyin(c) device_type(MN_Core2) l1([4]) device_type(*) mab(c)
}
