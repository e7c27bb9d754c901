#!/usr/bin/env bash
# A program may repeat the type of a function of the openacc module, but not contradict it.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

cat >repeats.f90 <<'END'
program repeats
  use openacc
  implicit none
  integer, external :: acc_get_default_async, &
    acc_get_device_type; integer :: total
  call acc_set_default_async(4950)
  total = acc_get_default_async()
  !$acc serial copy(total)
  total = total * 1
  !$acc end serial
  print '(i0)', total
end program
END
accfc repeats.f90 -o repeats 2>messages
grep -q "repeats.f90:4:3: warning: .* already declares 'acc_get_default_async'" messages
check_sum ./repeats

sed 's/integer, external/real, external/' repeats.f90 >contradicts.f90
check_fails 'acc_get_default_async' accfc -c contradicts.f90
