#!/usr/bin/env bash
# Which outputs count as the serial program's.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "2 1"
cat >print.sh <<'EOF'
if grep -q 'acc kernels' program.c; then printf "$CANDIDATE\nseconds 1\n"; else printf "$SERIAL\nseconds 2\n"; fi |
    sed "s/PID/$$/"
EOF

# judge same|differs SERIAL CANDIDATE [OPTION...]
judge() {
    SERIAL=$2 CANDIDATE=$3 accc-tune program.c -o tuned.c --restart --candidates=1 --time=^seconds --timeout=100 \
        --build='cat program.c' --run='sh print.sh' "${@:4}" 2>messages
    check_equal "$1" "$(grep -q 'wrong output' messages && echo differs || echo same)"
    check_equal "$1" "$(cmp -s program.c tuned.c && echo differs || echo same)"
}

judge same 'x=1.000001 -0.0  nan\n 1.5D+03 0.1-100 (2.0,3.0) 1000000' 'x=1.000002 0.0 nan\n1500.0 1.000001E-101 (2.0, 3.0) 1e+06'
judge differs 'x=1.0001' 'x=1.0003'
judge same 'x=1.0001' 'x=1.0003' --tolerance=1e-3
judge same '1.001 2.999E+05' '1.002 3.000E+05'
judge differs '1.001' '1.002' --tolerance=0
judge differs '0.0101' '0.0102'
judge differs 'x=1.0' 'x=nan' --tolerance=1
judge differs 'x=1.0' 'y=1.0'
judge differs 'count 1000000001' 'count 1000000002'
judge same 'count 1000000001' 'count 1000000002' --tolerance=1e-6
judge differs 'hash 1000000e1f2' 'hash 1000001e1f2'
judge same 'pi 3.14 error 1e-14' 'pi 3.14 error 3e-13'
judge differs 'charge 1.6e-19' 'charge 3.2e-19'
judge same 'residual 1e-7' 'residual 3e-7' --absolute-tolerance=1e-6
judge differs 'a\0b' 'a\0c'
judge differs 'a\nb' 'a'
check_contains messages "it has 1 line, not 2"
judge same 'a\nrate 5' 'device 0\na\nrate 9' --ignore=^rate --ignore '^dev(ice)?'
judge same 'a\nprocess PID' 'a\nprocess PID'
check_contains messages "line 2 of the output differs between serial runs, and is left out"
judge same 'process PID' 'other'
check_contains messages "only its exit status checks a candidate"
