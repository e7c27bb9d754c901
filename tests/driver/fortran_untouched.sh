#!/usr/bin/env bash
# Fortran without directives gives what gfortran gives, and the commands find each other.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

cat >greeting.f90 <<'END'
module greeting
  character(*), parameter :: word = 'plain'
end module
END
cat >main.f90 <<'END'
program main
  use greeting
  integer :: unused
  print '(a)', word
end program
END
for compiler in gfortran accfc; do
    mkdir $compiler
    $compiler -O2 -Wall -J $compiler -c greeting.f90 -o $compiler/greeting.o
    $compiler -O2 -Wall -I $compiler -c main.f90 -o $compiler/main.o 2>$compiler/stderr.txt
done
diff -r gfortran accfc
check_silent accfc accfc/main.o accfc/greeting.o -o from-objects
check_equal plain "$(./from-objects)"
check_silent accc -std=f2008 -fimplicit-none greeting.f90 main.f90 -o by-accc
check_equal plain "$(./by-accc)"

echo _OPENACC >version.F90
check_equal 202211 "$(accfc -E -P version.F90 | tr -d ' \n')"
check_equal "$(gfortran --version | head -1)" "$(accfc --version | sed -n 1p)"

# The C file is for the C compiler, which knows nothing of Fortran's options.
sed 's/int main/int entry/' sum.c >entry.c
cat >calls_c.f90 <<'END'
program calls_c
  use, intrinsic :: openacc
  interface
    integer function entry() bind(c)
    end function
  end interface
  if (entry() /= 0 .or. openacc_version /= 202211) stop 1
end program
END
check_silent accfc -cpp -ffree-line-length-none -J. calls_c.f90 entry.c -o calls-c
check_sum ./calls-c

mkdir linked
ln -s "$(command -v accfc)" linked/gfortran
PATH=$PWD/linked:$PATH ACCC_FC=accfc gfortran greeting.f90 main.f90 -o as-gfortran
check_equal plain "$(./as-gfortran)"
check_fails "'no-such-fc' that ACCC_FC names" env ACCC_FC=no-such-fc accfc main.f90
