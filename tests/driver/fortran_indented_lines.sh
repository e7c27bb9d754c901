#!/usr/bin/env bash
# Preprocessor lines may be indented in a Fortran file with directives.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

mkdir sources
echo '#define FIRST 4000' >sources/first.h
cat >sources/free.F90 <<'END'
program free
  integer :: total
  #include "first.h"
  !$acc serial copyout(total)
#ifdef REST
    total = FIRST + REST
  # else
    total = undeclared(
	#endif
  !$acc end serial
  print '(i0)', total
end program
END
accfc -DREST=950 -MD -c sources/free.F90
accfc free.o -o free
check_sum ./free
grep -q '^free\.o:.* sources/free\.F90' free.d
grep -q 'sources/first\.h' free.d
check_fails 'sources/free.F90:8:' accfc -c sources/free.F90

# In column 6 of fixed form, '#' continues a statement.
cat >fixed.F <<'END'
      program fixed
      integer total, line
      #define FIRST 4000
      line = 950
c$acc serial copyout(total)
      total = FIRST +
     #line
c$acc end serial
      print '(i0)', total
      end
END
accfc fixed.F -o fixed
check_sum ./fixed
