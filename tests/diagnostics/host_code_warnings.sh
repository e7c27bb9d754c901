#!/bin/bash
# Generated code adds no warning, and each of the user's own appears once, on its line.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/diagnostics/parts
strict=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wdeclaration-after-statement -Wmissing-prototypes
    -Wredundant-decls -Wnested-externs -Wc++-compat -Werror)

for compiler in gcc clang; do
    command -v "$compiler" >/dev/null || continue
    export ACCC_CC=$compiler
    for options in "-std=c89 -O0" "-std=c17 -O2"; do
        # shellcheck disable=SC2086 # each holds two options
        accc -target=host $options "${strict[@]}" -Dlength=5 -Dname=6 -c "$parts/clean.c" 2>messages.txt ||
            fail "$compiler $options: $(cat messages.txt)"
        check_equal "" "$(cat messages.txt)"
    done

    accc -target=host -Wall -Wextra -c "$parts/warned.c" 2>messages.txt
    wanted=$(grep -n ';.*/\* [a-z-]* \*/' "$parts/warned.c" | sed 's|:.*/\* \(.*\) \*/| \1|')
    given=$(sed -n 's/.*warned.c:\([0-9]*\):[0-9]*: warning: .*\[-W\(.*\)\]/\1 \2/p' messages.txt | sort -n)
    check_equal "$wanted" "$given"
done
