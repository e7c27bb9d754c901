// ranks: 1 3
// expect-failure: unequal_sections.c:14
#pragma xmp nodes p[*]
#pragma xmp template t[8]
#pragma xmp distribute t[block] onto p
int a[8], b[8];
#pragma xmp align [i] with t[i] :: a, b

int main(int argc, char **argv) {
    (void)argv;
#pragma xmp array on t[0:4]
    a[0:4] = b[0:3 + argc];

#pragma xmp array on t[0:4]
    a[0:4] = b[0:4 + argc];
    return 0;
}
