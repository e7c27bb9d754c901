#!/usr/bin/env bash
# A module file that is cut short, or whose parts contradict each other, is an error where a region needs it.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran gzip

cat >m.f90 <<END
module m
  type cell
    type(cell), pointer :: next
    integer :: count
  end type
  type(cell) :: head
  integer, parameter :: table(3) = [1, 2, 4]
  character(*), parameter :: word = 'abc'
end module
END
cat >user.f90 <<END
use m
!\$acc serial
k = head%count + table(k) + index(word, char(k))
!\$acc end serial
end
END
gfortran -fsyntax-only m.f90
mv m.mod sound.gz

# check_damage MESSAGE: m.mod has just been written.
check_damage() {
    check_fails "$1" accfc -target=host -c user.f90
    check_contains stderr.txt 'user.f90:3:'
    [[ ! -e user.o ]]
}

edit_module() {
    gzip -dc sound.gz | sed '1!{H;$!d;x;s/\n/ /g;s/( /(/g;}' | sed "$1" | gzip >m.mod
}

head -c 200 sound.gz >m.mod
check_damage "m.mod' cannot be read"
edit_module 's/)$//'
check_damage "m.mod' is damaged"
edit_module 's/ POINTER)/)/'
check_damage "the layout of 'cell' in its module file is not understood"
edit_module "s/('3')/('1' '3')/"
check_damage "the value of 'table' in its module file is not understood"
edit_module "s/3 'abc'/1 'a'/"
check_damage "the value of 'word' in its module file is not understood"
edit_module "s/'count' (INTEGER 4/'count' (INTEGER 3/"
check_damage "the type of 'count' in its module file is not understood"
