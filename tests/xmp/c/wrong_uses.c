// options: -fxmp
#include <xmp.h>

#pragma xmp nodes p[*]
#pragma xmp template t[8], pairs[8]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute pairs[cyclic(2)] onto p
typedef int Line[8];
Line hidden; // expect-error: the distributed dimensions of 'hidden' must be in its own declaration
int a[8], b[8], m[8][8], *aligned, *heap;
#pragma xmp align [i] with t[i] :: a, aligned, hidden
#pragma xmp align b[i] with pairs[i]

void uses(int (*passed)[8], int i, xmp_desc_t descriptor) {
    int early[8];
#pragma xmp align passed[*][j] with t[j]           // expect-error: the size of 'passed' is not known
    early[0] = 0;                                  // expect-error: 'early' is used before its directives are complete
#pragma xmp align early[k] with t[k]               // expect-note: this is the last of them
    __builtin_memset(a, 0, sizeof(a));             // expect-warning: 'sizeof' gives the global size of 'a'
    b[i++] = 0;                                    // expect-error: a subscript of a block-cyclic dimension cannot change
    descriptor = xmp_desc_of(m);                   // expect-error: 'm' is not nodes, a template or an aligned array
    aligned = xmp_malloc(xmp_desc_of(aligned));    // expect-error: 'xmp_malloc' needs the size of each
    aligned = xmp_malloc(xmp_desc_of(a), 8);       // expect-error: 'xmp_malloc' needs an aligned pointer
    aligned = xmp_malloc(descriptor, 8);           // expect-error: must be 'xmp_desc_of(array)'
#pragma xmp bcast (heap)                           // expect-error: the size of 'heap' is not known
#pragma xmp bcast (m[0:2][1:3])                    // expect-error: the section must be contiguous
#pragma xmp gmove
    heap[:] = a[:];                                // expect-error: the size of 'heap' is not known
#pragma xmp array on t[:]                          // expect-error: the section of 't' has rank 1, but the left side has rank 2
    m[:][:] = 0;
}
