#!/usr/bin/env bash
# CMake accepts accfc with Make and Ninja, and C and Fortran share device data.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

require cmake make ninja

cat >fill.c <<'END'
void fill(int *numbers) {
#pragma acc parallel loop present(numbers[0 : 100])
    for (int i = 0; i < 100; i++)
        numbers[i] = i;
}
END
cat >main.F90 <<'END'
program main
  use scaling
  interface
    subroutine fill(numbers) bind(c)
      integer :: numbers(*)
    end subroutine
  end interface
  integer :: i, total, numbers(COUNT)
  total = 0
  !$acc data create(numbers)
  call fill(numbers)
  !$acc parallel loop reduction(+:total)
  do i = 1, COUNT
    total = total + scaled(numbers(i))
  end do
  !$acc end data
  print '(i0)', total
end program
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(sample C Fortran)
find_package(OpenACC REQUIRED)
add_library(parts STATIC fill.c scaling.f90)
add_executable(main main.F90)
target_compile_definitions(main PRIVATE COUNT=100)
target_link_libraries(main parts OpenACC::OpenACC_Fortran)
END
export ACCC_TARGET=pezy
for generator in 'Unix Makefiles' Ninja; do
    cmake -S . -B "$generator" -G "$generator" -DCMAKE_C_COMPILER=accc -DCMAKE_Fortran_COMPILER=accfc
    cmake --build "$generator"
    check_ran_on pezy 4950 "$generator/main"
done
