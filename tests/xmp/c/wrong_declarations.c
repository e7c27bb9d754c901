// options: -fxmp
#pragma xmp nodes p[*], grid[2][2]
#pragma xmp template t[8], dealt[8], flat[8], square[8][8], later[:]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute later[block] onto p
#pragma xmp distribute dealt[cyclic] onto p
#pragma xmp distribute square[block][block] onto grid
int a[8], b[8], m[8][8], x, set[8] = {1};
double reals[4];

#pragma xmp nodes late[2][*]                     // expect-error: only the first dimension of nodes can be '*'
#pragma xmp nodes range[0:2]                     // expect-error: nodes take a count, not a range
#pragma xmp nodes self[1] = self[0]              // expect-error: 'self' is defined in terms of itself
#pragma xmp template half[:][4]                  // expect-error: either all dimensions of a template are ':', or none
#pragma xmp template open[1:]                    // expect-error: expected a size
#pragma xmp template twice[1]                    // expect-note: this is the first time
#pragma xmp template twice[2]                    // expect-error: 'twice' is declared twice

#pragma xmp template u[8], v[8], w[8], y[8]
#pragma xmp distribute p[block] onto p           // expect-error: 'p' is not declared as a template
#pragma xmp distribute u[block] onto t           // expect-error: 't' is not declared as nodes
#pragma xmp distribute v[block][*] onto p        // expect-error: 'v' has 1 dimension, but 2 formats are given
#pragma xmp distribute w[block] onto grid        // expect-error: 'w' is distributed in 1 dimension, but 'grid' has 2
#pragma xmp distribute y[gblock(reals)] onto p   // expect-error: must be a one-dimensional array of integers
#pragma xmp distribute t[cyclic] onto p          // expect-error: 't' is distributed twice

int c[8], d[8], e[8], f[8], g[8][8], h[8], plain[8];
#pragma xmp align x[i] with t[i]                 // expect-error: 'x' is not an array
#pragma xmp align set[i] with t[i]               // expect-error: 'set' has an initial value
#pragma xmp align c[i] with flat[i]              // expect-error: template 'flat' has no 'distribute' directive
#pragma xmp align m[i] with t[i]                 // expect-error: 'm' has 2 dimensions, but 1 subscript is given
#pragma xmp align d[i] with t[2 * i]             // expect-error: one index of 'd' plus an offset
#pragma xmp align e[i] with square[i][i]         // expect-error: 'i' stands in two subscripts
#pragma xmp align f[0] with t[*]                 // expect-error: expected the name of an index
#pragma xmp align g[:][:] with t[:]              // expect-error: this ':' has no partner
#pragma xmp align h[:] with later[:]             // expect-error: ':' needs a template with known bounds
#pragma xmp align a[i] with t[i]
#pragma xmp align a[i] with t[i]                 // expect-error: 'a' is aligned twice
#pragma xmp align b[i] with dealt[i]

#pragma xmp shadow plain[1]                      // expect-error: 'plain' is not aligned with a template
#pragma xmp shadow a[1][1]                       // expect-error: 'a' has 1 dimension, but 2 widths are given
#pragma xmp shadow b[1]                          // expect-error: the shadow of a cyclic dimension must be 0 or '*'
