#!/usr/bin/env bash
# Generated code adds no warning, and each of the user's appears once.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

for standard in c89 c99 c11 c17 gnu2x; do
    check_silent accc -std=$standard -O2 -Wall -Wextra -Wpedantic -Werror -Wunused-macros -c sum.c
done
check_silent accc -std=c89 -Wall -Wextra -Wpedantic -Werror -c weigh.c
check_silent accc -std=c99 -Wall -Wextra -Wpedantic -Werror caller.c weigh.c halve.c

cat >warns.c <<'END'
int unused_parameter(int spare) {
    int total = 0;
#pragma acc serial copy(total)
    total = 1;
    return total;
}
END
accc -Wall -Wextra -c warns.c 2>stderr.txt
check_count 1 stderr.txt warning:
check_contains stderr.txt warns.c:1:26:
check_fails warns.c:1:26: accc -Wall -Wextra -Werror -c warns.c
check_absent warns.o

printf '#define TWICE 1\n#define TWICE 2\n#warning on purpose\n#pragma message "a message"\n' >>warns.c
accc -Wall -Wextra -c warns.c 2>stderr.txt
check_count 3 stderr.txt warning:
check_count 1 stderr.txt 'pragma message: a message'
check_silent accc -w -Wall -Wextra -c sum.c
