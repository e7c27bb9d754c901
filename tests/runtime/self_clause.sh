#!/usr/bin/env bash
# A false if leaves a region to the calling thread. A true self gives it to all of the host's threads.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# check_places PROGRAM: it runs one region under each of the four conditions, and prints its sum.
check_places() {
    ACC_NUM_CORES=3 ACCC_NOTIFY=1 "$1" >sums.txt 2>notices.txt
    check_equal "$(repeat 4 '500000500000 ')" "$(tr -d ' ' <sums.txt | tr '\n' ' ')"
    check_equal "the calling thread,the calling thread,launch,the host's threads," \
        "$(grep -oE "the calling thread|the host's threads|launch" notices.txt | tr '\n' ,)"
}

cat >sum.c <<'END'
#include <stdio.h>
int main(void) {
    for (int conditions = 0; conditions < 4; conditions++) {
        long sum = 0;
#pragma acc parallel loop reduction(+ : sum) if (conditions / 2) self(conditions % 2)
        for (int i = 1; i <= 1000000; i++)
            sum += i;
        printf("%ld\n", sum);
    }
}
END
accc -target=cuda sum.c -o in_c
check_places ./in_c

require gfortran
cat >sum.f90 <<'END'
integer(8) :: total
do k = 0, 3
    total = 0
    !$acc parallel loop reduction(+:total) if(k >= 2) self(mod(k, 2) == 1)
    do i = 1, 1000000
        total = total + i
    end do
    print *, total
end do
end
END
accfc -target=cuda sum.f90 -o in_fortran
check_places ./in_fortran
