#!/usr/bin/env bash
# Equal base names and parallel builds.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

mkdir one two
cat >one/part.c <<'END'
int one(void) {
    int value = 0;
#pragma acc serial copy(value)
    value = 10;
    return value;
}
END
sed 's/one/two/; s/10/200/' one/part.c >two/part.c
printf '#include <stdio.h>\nint one(void), two(void);\nint main(void) { printf("%%d\\n", one() + two()); }\n' >main.c
accc main.c one/part.c two/part.c -o together
check_ran_on host 210 ./together

jobs=()
for name in one two; do
    (cd $name && accc -c part.c) &
    jobs+=($!)
    accc -c $name/part.c -o $name.o &
    jobs+=($!)
done
for job in "${jobs[@]}"; do
    wait "$job"
done
accc main.c one/part.o two/part.o -o from-folders
check_ran_on host 210 ./from-folders
accc main.c one.o two.o -o from-top
check_ran_on host 210 ./from-top
