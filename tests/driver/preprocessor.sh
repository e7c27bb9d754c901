#!/usr/bin/env bash
# What GCC's directives-only mode cannot do still compiles, with and without directives.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

# accepts LINES: both samples work with those lines after their first.
accepts() {
    printf '%b\n' "$1" >lines.txt
    sed '1r lines.txt' sum.c >with.c
    sed '1r lines.txt' plain.c >without.c
    accc with.c -o with
    check_sum ./with
    accc without.c -o without
    check_equal plain "$(./without)"
}

accepts "#if 0\nthis isn't C\n#endif"
accepts '#if __COUNTER__ == 0\n#endif'
accepts '#define A 1\n#pragma push_macro("A")\n#undef A\n#pragma pop_macro("A")\nint a = A;'
accepts '#pragma redefine_extname old_name getpid\nint old_name(void);\nint call(void) { return old_name(); }'

cat >places.c <<'END'
#include <stdio.h>
int main(void) {
    int line = 0;
#pragma acc serial copy(line)
    line = __LINE__;
    printf("%s %s %d %d\n", __FILE__, __BASE_FILE__, line, __LINE__);
}
END
accc places.c -o places
check_ran_on host 'places.c places.c 5 6' ./places
