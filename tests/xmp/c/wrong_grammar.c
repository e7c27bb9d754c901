// options: -fxmp
#pragma xmp nodes p[*]
#pragma xmp template t[8]
int a[8], x;

#pragma xmp node q[2]                    // expect-error: unknown XcalableMP directive 'node'; did you mean 'nodes'?
#pragma xmp nodes q                      // expect-error: expected '[' or '('
#pragma xmp template u[8                 // expect-error: expected ']'
#pragma xmp template u[size]             // expect-error: 'size' is not declared
#pragma xmp template u[8 +]              // expect-error: expected an expression
#pragma xmp distribute t[blok] onto p    // expect-error: unknown format 'blok'; did you mean 'block'?
#pragma xmp distribute t[block] on p     // expect-error: expected 'onto'
#pragma xmp align b[i] with t[i]         // expect-error: 'b' is not declared as a variable
#pragma xmp align [i] with t[i] a        // expect-error: expected '::'
#pragma xmp barrier                      // expect-error: 'barrier' must be inside a function
#pragma xmp coarray a:[*]                // expect-error: 'coarray' belongs to coarrays, which are not supported
int images[4]:[*];                       // expect-error: coarrays are not supported

void statements(void) {
#pragma xmp align a[i] with t[i]         // expect-error: 'align' must be in the same scope as the declaration of 'a'
#pragma xmp reduction(sum:x)             // expect-error: unknown reduction operator 'sum'; did you mean '+'?
#pragma xmp reflect (a) widht(1)         // expect-error: unknown clause 'widht'; did you mean 'width'?
#pragma xmp barrier async(1)             // expect-error: the 'async' clause is not allowed on 'barrier'
#pragma xmp bcast (x) on p on p          // expect-error: 'bcast' takes at most one 'on' clause
#pragma xmp gmove in out                 // expect-error: 'gmove' cannot have both 'in' and 'out'
    x = 0;
#pragma xmp task                         // expect-error: expected 'on'
    x = a[0]:[1];                        // expect-error: coarrays are not supported
    if (x)
#pragma xmp barrier                      // expect-error: 'barrier' is not a statement
        x = 1;
#pragma xmp gmove
    x += a[1];                           // expect-error: expected a plain assignment
#pragma xmp array on t
    { a[:] = 0; }                        // expect-error: expected an assignment after 'array'
    if (a[0:2])                          // expect-error: an array section can stand only in an assignment
        x = 2;
#pragma xmp task on p[0]                 // expect-error: expected a statement after 'task'
}
