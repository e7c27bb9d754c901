#!/bin/bash
# accc-pzcl's errors, and that its output depends on its input alone.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

mkdir temporary
export TMPDIR=$PWD/temporary

printf '\xef\xbb\xbf#include <pzc_builtin.h>\r\nvoid pzc_good(int *out) { *out = get_pid(); flush(); } // no newline' >good.pzc
accc-pzcl -g good.pzc -o first.pz
accc-pzcl -g good.pzc -osecond.pz
cmp first.pz second.pz
check_lacks first.pz "$TMPDIR"

check_fails "no input file" accc-pzcl
check_fails "missing.pzc" accc-pzcl missing.pzc
check_fails "unknown option '-c'" accc-pzcl -c good.pzc
check_fails "'-o' needs a value" accc-pzcl good.pzc -o
check_fails "only one input file" accc-pzcl good.pzc good.pzc
check_fails "'-x' takes" accc-pzcl -x fortran good.pzc
check_fails "would overwrite" accc-pzcl good.pzc -o ./good.pzc
check_fails "not a text file" accc-pzcl first.pz -o out.pz
check_fails "no-such-compiler" env ACCC_CC=no-such-compiler accc-pzcl good.pzc
check_absent good.pz

# The messages are those of the language that the file is nearer to, and an older output does not survive.
printf 'void pzc_bad(int *restrict out) {\n    int new = 1;\n    *out = new + typo;\n}\n' >bad.pzc
cp first.pz bad.pz
check_fails "bad.pzc:3:18: error:" accc-pzcl bad.pzc
check_lacks stderr.txt "bad.pzc:2:"
check_absent bad.pz

printf 'void elsewhere(void);\nvoid pzc_call(void) { elsewhere(); }\n' >undefined.pzc
check_fails "elsewhere" accc-pzcl undefined.pzc

echo 'void kernel_without_prefix(void) {}' >empty.pzc
accc-pzcl empty.pzc 2>stderr.txt
check_contains stderr.txt "has no kernel"
check_equal "" "$(accc-pzcl -w empty.pzc 2>&1)"

check_equal "" "$(ls temporary)"

# The kernels that accc generates are built with its own host compiler.
cat >spy <<END
#!/bin/sh
echo "\$*" >>"$PWD/commands.txt"
exec ${ACCC_CC:-cc} "\$@"
END
chmod +x spy
printf 'void clear(int *a) {\n#pragma acc serial copy(a[0:1])\n*a = 0;\n}\n' >clear.c
ACCC_CC=$PWD/spy accc -target=pezy -c clear.c
check_contains commands.txt module.c
