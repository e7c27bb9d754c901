#!/usr/bin/env bash
# openacc.h is C89 and C++, and the library exports what its headers declare and, Fortran's apart, nothing else.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require nm c++
include=$ACCC_BUILD_DIR/include/accc library=$ACCC_BUILD_DIR/lib/libaccc.so

printf '#include <openacc.h>\nint main(void) { return acc_on_device(acc_device_host) ? 0 : 1; }\n' >use.c
cc -std=c89 -Wall -Wextra -Wpedantic -Werror -I"$include" -fsyntax-only use.c
c++ -std=c++98 -Wall -Wextra -Wpedantic -Werror -I"$include" -c -x c++ use.c
nm use.o >symbols.txt
check_contains symbols.txt "U acc_on_device"

nm -D --defined-only "$library" | awk '{print $3}' | grep -vE '^accc_f_|^__accc_abi_1_MOD_|^acc_.*_$' | sort >exported.txt
headers=("$ACCC_SOURCE_DIR"/runtime/include/{openacc,accc_{cooperation,inventory},accc_abi,accc_{check,fortran,kernel,trace}_abi}.h)
# Functions that are not inline, and variables.
grep -hv 'static inline' "${headers[@]}" | grep -E '^\w' | grep -oE '\baccc?_[a-z0-9_]+[(;]' | tr -d '(;' | sort -u >declared.txt
diff declared.txt exported.txt
