// options: -fxmp
double share[1];
int count[1];
#pragma xmp nodes p[*]
#pragma xmp nodes bare[*]
#pragma xmp gpunodes g[1] on p
#pragma xmp template t[8]
#pragma xmp template round[8]
#pragma xmp template lonely[8]
#pragma xmp template square[8][8]
#pragma xmp distribute t[block] onto p
#pragma xmp distribute round[cyclic] onto p
#pragma xmp distribute lonely[block] onto bare
#pragma xmp distribute square[block][*] onto p
#pragma xmp gpudata t(count)             // expect-error: the shares 'count' must be a real number
#pragma xmp gpudata round(share)         // expect-error: has a cyclic dimension
#pragma xmp gpudata lonely(auto)         // expect-error: no 'gpunodes' directive gives devices
#pragma xmp gpudata square(share, share) // expect-error: with '*' for each other dimension
#pragma xmp gpudata t(auto)
#pragma xmp gpudata t(share) // expect-error: has a 'gpudata' directive already
