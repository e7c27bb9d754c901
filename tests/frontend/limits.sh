#!/usr/bin/env bash
# What nests too deeply is refused where a region needs it, and left alone elsewhere.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# write_source HOST_CODE REGION_CODE: they are on lines 3 and 5.
write_source() {
    printf '#define SAME(x) x\nvoid f(int a) {\n%s\n#pragma acc serial\n%s\n}\n' "$1" "$2" >deep.c
}

# The host compiler is slow on such text, so only the tree is asked for.
parse() {
    accc -target=host --emit=xcodeml deep.c -o deep.xml
}

write_source "a = $(repeat 100000 '(')a$(repeat 100000 ')');" 'a++;'
check_fails 'deep.c:3:2004: error: brackets are nested more than 2000 deep' parse

write_source "a = $(repeat 3000 'SAME(')a$(repeat 3000 ')');" 'a++;'
check_fails 'macro calls and their brackets are nested more than 2000 deep' parse

write_source "a = a$(repeat 30000 '+a'); a = $(repeat 30000 '- ')a;" 'a++;'
parse
check_contains deep.xml 'nested more than'

write_source '' "a = a$(repeat 30000 '+a');"
check_fails 'error: this code is nested more than 19000 deep' accc -target=host -c deep.c

write_source "if (a) a++;$(repeat 5000 ' else if (a) a++;') a = a$(repeat 10000 '+a');" 'a++;'
parse
check_lacks deep.xml 'nested more than'

write_source "#define JOIN(x) x##x
#define TWICE(x) JOIN(x)
a = $(repeat 40 'TWICE(')a$(repeat 40 ')');" 'a++;'
check_fails 'error: expanding this macro takes more than' parse

lengths='typedef char A0[a];'
for level in {1..40}; do
    lengths+=" typedef char A${level}[sizeof(A$((level - 1))) + sizeof(A$((level - 1)))];"
done
write_source "$lengths" 'a++;'
parse
check_contains deep.xml 'this length has more than'
