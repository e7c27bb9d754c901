// Code that a region needs and that is not understood is an error at its own place.
struct point { int x; };

void regions(int n, const int fixed, struct point p) {
#pragma acc serial
    {
        n = 1 // expect-error: expected ';' before 'n'
        n = 2;
    }
#pragma acc serial
    n = unknown; // expect-error: 'unknown' is not declared
#pragma acc serial
    n = p.y; // expect-error: 'struct point' has no member named 'y'
#pragma acc serial
    n = p * 2; // expect-error: '*' cannot take operands of types 'struct point' and 'int'
#pragma acc serial
    fixed = n; // expect-error: '=' changes an object that is const
#pragma acc serial
    __asm__("nop"); // expect-error: inline assembly is not supported in device code
    int before = 0 // expect-error: expected ';' before 'int'
    int hidden = 0;
#pragma acc serial
    n = hidden;
}
