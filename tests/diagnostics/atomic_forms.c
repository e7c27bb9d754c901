// The statement under an atomic directive must have one of the standard's forms.
struct pair {
    int a, b;
};

void forms(int *x, int v, struct pair *p, struct pair q) {
#pragma acc parallel
    {
#pragma acc atomic read
        v = *x + 1; // expect-error: 'atomic read' needs a statement of the form 'v = x'
#pragma acc atomic write
        *x += 1; // expect-error: 'atomic write' needs a statement of the form 'x = expr'
#pragma acc atomic
        *x = v; // expect-error: 'atomic update' needs
#pragma acc atomic update
        *x %= 3; // expect-error: 'atomic update' needs
#pragma acc atomic update
        *x = *x * 2 + 1; // expect-error: 'atomic update' needs
#pragma acc atomic capture
        (*x)++; // expect-error: 'atomic capture' needs
#pragma acc atomic capture
        { // expect-error: 'atomic capture' needs
            v = x[0];
            x[1]++;
        }
#pragma acc atomic write
        *p = q; // expect-error: 'atomic' works only on scalars
#pragma acc atomic
        *x += *x / 2; // expect-error: must not read the location that it changes
#pragma acc atomic capture
        { // expect-error: must not read the location that captures the value
            v = *x;
            *x = v + 1;
        }
    }
}
