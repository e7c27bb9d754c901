#!/usr/bin/env bash
# The options that change how Fortran is read reach kernels too.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

mkdir sources headers
sed 's/100/COUNT/; s/copyin(numbers)/copyin(numbers(1:COUNT))/' sum.f90 >sources/macros.F90
accfc -DCOUNT=100 sources/macros.F90 -o by-name
check_sum ./by-name
cp sources/macros.F90 macros.f90
accfc -cpp -DCOUNT=100 -E macros.f90 -o macros-pp.f90
accfc -fpreprocessed macros-pp.f90 -o preprocessed
check_sum ./preprocessed

sed -n 9,12p sum.f90 >headers/region.inc
sed "9,12c include 'region.inc'" sum.f90 >sources/includes.f90
accfc -Iheaders sources/includes.f90 -o includes
check_sum ./includes

cat >wide.f <<'END'
      program wide
      integer total
      total = 0
c$acc serial copy(total)
      total = 4950                                                      + 1
c$acc end serial
      print '(i0)', total
      end
END
accfc wide.f -o cut
check_sum ./cut
for option in -ffixed-line-length-132 -ffixed-line-length-none -Mextend; do
    accfc $option wide.f -o whole
    check_ran_on host 4951 ./whole
done

cat >kinds.f90 <<'END'
program kinds
  real :: third
  integer :: sizes
  !$acc serial copyout(third, sizes)
  third = 1.0 / 3.0
  sizes = 100 * kind(1.0) + 10 * kind(1d0) + kind(1)
  !$acc end serial
  print '(f11.9, 1x, i0)', third, sizes
end program
END
accfc kinds.f90 -o kinds
check_ran_on host '0.333333343 484' ./kinds
accfc -r8 -i8 kinds.f90 -o kinds
check_ran_on host '0.333333333 888' ./kinds

check_fails "'-fpack-derived' cannot be used with directives" accfc -fpack-derived -c sum.f90
