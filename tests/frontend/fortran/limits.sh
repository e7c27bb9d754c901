#!/usr/bin/env bash
# An expression that nests too deeply is refused where a region needs it, and left alone elsewhere.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

# write_source HOST_CODE REGION_CODE: they are on lines 2 and 4.
write_source() {
    printf '%s\n' 'subroutine f(a)' "$1" "!\$acc serial" "$2" "!\$acc end serial" 'end' >deep.f90
}

# The host compiler is slow on such text, so only the tree is asked for.
parse() {
    accfc -target=host -ffree-line-length-none --emit=xcodeml deep.f90 -o deep.xml
}

parentheses="a = $(repeat 100000 '(')a$(repeat 100000 ')')"
sum="a = a$(repeat 30000 '+a')"

write_source "$parentheses; $sum; a = $(repeat 30000 '[real(')" "a = a$(repeat 1000 '+a')"
parse
check_contains deep.xml 'serial'

write_source '' "$parentheses"
check_fails 'this is nested more than 2000 deep' parse
check_contains stderr.txt 'deep.f90:4:'

write_source '' "$sum"
check_fails 'this expression is more than 5000 operations deep' parse

write_source "$(repeat 100000 'do;')" 'a = 1'
check_fails 'deep.f90:2:5998: error: constructs are nested more than 2000 deep' parse

doubling='f0(x) = x'
for i in {1..50}; do
    doubling+="; f$i(x) = f$((i - 1))(x) + f$((i - 1))(-x)"
done
write_source "$doubling; a = f50(a)" 'a = f2(a)'
parse
write_source "$doubling" 'a = f50(a)'
check_fails 'deep.f90:4:1: error: this statement expands to more than 200000 operands' parse
