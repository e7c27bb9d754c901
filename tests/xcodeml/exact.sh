#!/usr/bin/env bash
# What is written validates, and reads back as the same tree, also as an excerpt.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gcc xmllint
schema=$ACCC_BUILD_DIR/share/accc/xcodeml.rng

round_trip() {
    gcc -E -fdirectives-only "$@" -o input.i
    "$ACCC_BUILD_DIR/tests/xcodeml/xcodeml-round-trip" input.i >written.xml
    xmllint --huge --noout --relaxng "$schema" written.xml
}

round_trip "$ACCC_SOURCE_DIR/tests/xcodeml/parts/language.c"
# The program must keep up with the tree: it uses every kind of node.
while read -r tag; do
    check_contains written.xml "<$tag "
done < <(sed -n 's/^ *X([A-Z_]*, "\([A-Za-z]*\)".*/\1/p' "$ACCC_SOURCE_DIR/xcodeml/tree.h")

round_trip -O2 -D_GNU_SOURCE "$ACCC_SOURCE_DIR/benchmarks/cg.c"

odd_name=$'a <&> "\\ \xff\t.c'
printf '/* \x83\x5c \f \x01 ]]> */\r\nint main(void) { return "\xfe\\0"[0]; }' >"$odd_name"
round_trip "$odd_name"
