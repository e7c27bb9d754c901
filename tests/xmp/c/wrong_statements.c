// options: -fxmp
#pragma xmp nodes p[*]
#pragma xmp template t[8], dealt[8], square[8][8], later[:]
#pragma xmp distribute [block] onto p :: t, later
#pragma xmp distribute dealt[cyclic] onto p
#pragma xmp distribute square[block][*] onto p
int a[8], halo[8], m[8][8], x, where;
double real;
const int fixed = 1;
#pragma xmp align [i] with t[i] :: a, halo
#pragma xmp shadow halo[1]

void communication(void) {
#pragma xmp reflect (a)                       // expect-error: 'a' has no shadow
#pragma xmp reflect (halo) width(1, 1)        // expect-error: 'halo' has 1 dimension, but 2 widths are given
#pragma xmp reduction(&:real)                 // expect-error: the type of 'real' does not suit this reduction operator
#pragma xmp reduction(+:x/where/)             // expect-error: only a maximum or a minimum has a place
#pragma xmp reduction(firstmax:x/where/)      // expect-error: belong to 'loop'
#pragma xmp reduction(+:x, x)                 // expect-error: 'x' is reduced twice
#pragma xmp gmove
    fixed = a[0];                             // expect-error: 'fixed' is a constant
#pragma xmp bcast (fixed)                     // expect-error: 'fixed' is a constant
#pragma xmp bcast (a[0:2])                    // expect-error: 'a' is distributed, so it can have no subscripts
#pragma xmp bcast (x) from p[0:2]             // expect-error: 'from' names one node
#pragma xmp barrier on q                      // expect-error: 'q' is not declared as nodes or a template
#pragma xmp barrier on p[0][0]                // expect-error: 'p' has 1 dimension, but 2 subscripts are given
#pragma xmp template_fix t[8]                 // expect-error: 't' is fixed by its declaration
#pragma xmp template_fix later                // expect-error: must give the bounds of 'later'
#pragma xmp template_fix [cyclic] later[8]    // expect-error: this format differs
#pragma xmp gmove
    a[:] = halo[:] + 1;                       // expect-error: 'gmove' only copies
#pragma xmp gmove
    a[:] = m[:][:];                           // expect-error: this section has rank 2, but the left side has rank 1
#pragma xmp tasks
    {
#pragma xmp barrier                           // expect-error: 'tasks' can hold only 'task' constructs
    }
#pragma acc parallel
    {
#pragma xmp barrier                           // expect-error: the only XcalableMP directive allowed in a compute region
    }
}

void loops(void) {
#pragma xmp loop on t[x]                      // expect-error: no subscript of 't' is the index of a loop
    for (int i = 0; i < 8; i++) {}
#pragma xmp loop (i, j) on t[i]               // expect-error: no loop under this directive has the index 'j'
    for (int i = 0; i < 8; i++) {}
#pragma xmp loop on t[7 - i]                  // expect-error: expected one index of the loops, plus an offset
    for (int i = 0; i < 8; i++) {}
#pragma xmp loop on square[i][i]              // expect-error: 'i' stands in two subscripts
    for (int i = 0; i < 8; i++) {}
#pragma xmp loop on t[i]
    for (int i = 1; i < 8; i *= 2) {}         // expect-error: this loop cannot be distributed: the step must
#pragma xmp loop on dealt[i] expand(1)
    for (int i = 0; i < 8; i++) {}            // expect-error: 'expand' and 'margin' need
#pragma xmp loop on t[i]                      // expect-error: expected a loop after 'loop'
    while (x) {}
#pragma xmp loop on t[i + x]                  // expect-error: 'x' changes in the loops
    for (int i = 0; i < 8; i++)
        x = 0;
#pragma xmp loop on dealt[i]
    for (int i = 0; i < 8; i++)               // expect-error: its body changes its index
        i += x;
}

void jumps(void) {
    if (x)
        goto inside;                          // expect-error: this jumps past the 'task' directive
    if (where)
        goto end;                             // expect-error: this jumps past the 'nodes' directive
    switch (x) {
#pragma xmp task on p[0]
        {
        case 1:                               // expect-error: this jumps past the 'task' directive
        inside:
            goto loop;
        }
    }
loop:
    x = 0;
#pragma xmp loop on t[i] reduction(+:x)
    for (int i = 0; i < 8; i++) {
        if (a[i] == 1)
            return;                           // expect-error: this leaves a loop with a reduction
        if (a[i] == 2)
            goto loop;                        // expect-error: this leaves a loop with a reduction
        if (a[i] == 3)
            goto next;
        x++;
    next:;
    }
#pragma xmp nodes own[*]
end:;
}
