#!/usr/bin/env bash
# Every way of giving sources and options.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

accc -x c - -o from-stdin <sum.c
check_sum ./from-stdin
accc -xc - -o plain-from-stdin <plain.c
check_equal plain "$(./plain-from-stdin)"
accc -x c <(cat sum.c) -o from-pipe
check_sum ./from-pipe

cp caller.c caller.txt
cp weigh.c weigh.txt
accc -c halve.c
accc -x c caller.txt weigh.txt -x none halve.o --output=by-language
check_sum ./by-language

sed '/#define COUNT/d' sum.c >'no count.c'
echo "'no count.c' @inner" >outer
echo '-D "COUNT=(50 + 50)" -o from\ response' >inner
accc @outer
check_sum './from response'
echo @endless >endless
check_fails 'nested more than' accc @endless

# More than one command line can hold.
seq -f '-Wl,--defsym,a_symbol_with_a_rather_long_name_%g=1' 2000 >long
accc @long sum.c -o from-long
check_sum ./from-long

accc -Wp,-DCOUNT=100 'no count.c' -Xlinker -Map -Xlinker link.map -o through
check_sum ./through
test -s link.map

printf '#define COUNT 100\nint defined_once = 1;\n' >forced.h
accc -include forced.h 'no count.c' -o forced
check_sum ./forced

accc --version >version.txt
check_equal "$(cc --version | head -1)" "$(head -1 version.txt)"
check_contains version.txt 'OpenACC 3.3'
check_equal "$(cc -dumpmachine)" "$(accc -dumpmachine)"
accc --help >help.txt
check_contains help.txt -target=
