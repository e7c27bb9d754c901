#!/usr/bin/env bash
# Calls that disagree about a procedure with no interface draw a warning, and an error once a standard is named.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

cat >sends.f90 <<'END'
subroutine sends(n, x)
  !$acc update self(x)
  call send(n)
  call send(x)
end subroutine
END
accfc -cpp -MD -c sends.f90 2>messages
check_contains messages "Warning: Type mismatch"
check_fails "Error: Type mismatch" accfc -std=f2008 -c sends.f90
check_fails "Error: Type mismatch" accfc -fno-allow-argument-mismatch -c sends.f90
