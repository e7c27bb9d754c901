enum { N = 16 };

static double u[N][4], v[N][4];
static int dealt[3][N];
#pragma xmp nodes p[*]
#pragma xmp template t[N], turns[N]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute turns[cyclic(2)] onto p
#pragma xmp align u[i][*] with t[i]
#pragma xmp align v[i][*] with t[i]
#pragma xmp align dealt[*][i] with turns[i]
#pragma xmp shadow u[1][0]

int main(void) {
#pragma xmp loop on t[i]
#pragma acc parallel loop copyin(u) copy(v)
    for (int i = 4; i < N; i++)
        v[i][1] = u[i - 2][2];
#pragma xmp loop on turns[i]
#pragma acc parallel loop create(dealt)
    for (int i = 11; i < 12; i++)
        dealt[2][i]++;
}
