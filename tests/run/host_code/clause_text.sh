#!/usr/bin/env bash
# Quotes, backslashes and the marks of comments in a clause or a file's name reach the runtime's messages as text.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

folder=$'q"\'%s%n\\\n#error *'
mkdir "$folder"

operand_in() {
    sed -n 's/.*self(\(.*\))/\1/p' "$folder/$1"
}

cat >"$folder/text.c" <<'END'
int main(void) {
    int größe$[128];
#pragma acc update self(größe$['"':sizeof "*/ \" \\ %s ?\?/"])
}
END
accc -std=c11 -target=cuda "$folder/text.c" -o from-c
check_fails "is not present" ./from-c
check_equal "$folder/text.c:3: error: '$(operand_in text.c)' is not present on the device" \
    "$(grep -B1 'is not present' stderr.txt)"

require gfortran
cat >"$folder/text.f90" <<'END'
program text
    integer :: a(128)
    !$acc update self(a(ichar('"'):ichar("'") + len('*/ %s ''&!')))
end program
END
accfc -fbackslash -target=cuda "$folder/text.f90" -o from-fortran
check_fails "#error */text.f90:3: error: '$(operand_in text.f90)' is not present" ./from-fortran
check_contains stderr.txt "q\"'%s%n"
