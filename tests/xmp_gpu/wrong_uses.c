// options: -fxmp
double x[8], y[8], whole[8];
#pragma xmp nodes p[*]
#pragma xmp gpunodes g[1] on p
#pragma xmp template t[8]
#pragma xmp template u[8]
#pragma xmp template square[8][8]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute u[block] onto p
#pragma xmp distribute square[block][*] onto p
#pragma xmp gpudata t(auto)
#pragma xmp gpudata u(auto)
#pragma xmp gpudata square(auto)
#pragma xmp align x[i] with t[i]
#pragma xmp align y[i] with u[i]

double misuse(int n) {
    int at = 0;
    double top = 0;
#pragma xmp loop on t[i]
    for (int i = 0; i < 8; i++)
        x[i] = y[i]; // expect-error: part of 'y' is on a device, so only a loop on 'u'
#pragma xmp gmove acc
    whole[:] = x[:];             // expect-error: part of 'x' is on a device
#pragma xmp loop on square[*][i] // expect-error: it must run along the dimension that is split
    for (int i = 0; i < 8; i++)
        whole[i] = 0;
#pragma xmp loop(i) on t[i] // expect-error: must be tightly nested
    for (int k = 0; k < n; k++) {
        top++;
        for (int i = 0; i < 8; i++)
            x[i] = 0;
    }
#pragma xmp loop on t[i] reduction(firstmax : top / at /) // expect-error: it cannot find a place
    for (int i = 0; i < 8; i++) {
#pragma xmp barrier // expect-error: no directive can stand in a loop that 'gpudata' splits
    }
    double *z;
#pragma xmp align z[i] with t[i]
    z = (void *)0;
    z = whole;   // expect-error: part of 'z' is on a device
    return x[0]; // expect-error: part of 'x' is on a device
}
