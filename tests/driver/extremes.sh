#!/usr/bin/env bash
# A line of 1 MB compiles, and nesting past the limit is refused.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

{ echo "const int table[] = {$(repeat '1234567,' 131072)};" && cat sum.c; } >long.c
accc long.c -o long
check_sum ./long

# nested DEPTH: sum.c with that many parentheses in its region.
nested() {
    head -n 11 sum.c
    echo "total += $(repeat '(' "$1")numbers[i]$(repeat ')' "$1");"
    tail -n +13 sum.c
}

nested 1000 >deep.c
accc deep.c -o deep
check_sum ./deep
nested 100000 >deeper.c
check_fails deeper.c:12: accc -c deeper.c
check_absent deeper.o

# Too little address space for the usual stack.
(ulimit -v 800000 && accc -c deep.c)
