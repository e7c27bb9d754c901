#!/usr/bin/env bash
# A join is for one target of a program, and either option leaves it out.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >rounds.c <<'END'
int main(int argc, char **argv) {
    int a[4] = {0}, round;
#pragma acc data copy(a) if (argc == 1)
    for (round = 0; round < 3; round++) {
#pragma acc serial present(a)
        a[1] += round;
    }
    return !argv || round != 3 || a[1] != 3;
}
END
accc -target=pezy,host -std=c89 -pedantic -Wall -Wextra -Werror rounds.c -o rounds

ACC_DEVICE_TYPE=pezy ACCC_NOTIFY=1 ./rounds 2>pezy.txt
check_equal 1 "$(grep -c launch pezy.txt)"
check_equal 1 "$(grep -c 'rounds.c:4:.*launch' pezy.txt)"
ACC_DEVICE_TYPE=host ACCC_NOTIFY=1 ./rounds 2>host.txt
check_equal 3 "$(grep -c 'rounds.c:5:.*launch' host.txt)"
ACC_DEVICE_TYPE=pezy check_fails "rounds.c:5: error: 'a'" ./rounds without-data

accc -target=pezy --emit=host rounds.c -o joined.c
check_contains joined.c __accc_join_
for options in '-target=pezy -fno-acc-join' '-target=pezy -fno-acc-merge' -target=host,cuda; do
    # shellcheck disable=SC2086
    accc $options --emit=host rounds.c -o plain.c
    check_lacks plain.c __accc_join_
done
