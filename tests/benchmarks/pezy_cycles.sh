#!/usr/bin/env bash
# The modelled cycles of CG and N-body on PEZY-SC must not grow by more than 2%. They are the same on every machine.
# When a change lowers them, or raises them on purpose, put in the figures that this prints.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# check_cycles RECORDED BENCHMARK ARGUMENTS...
check_cycles() {
    local recorded=$1 name=$2 cycles
    shift 2
    accc -target=pezy -O2 "$ACCC_SOURCE_DIR/benchmarks/$name.c" -o "$name" -lm
    ACCC_SIM=timed ACCC_PROFILE=profile.json "./$name" "$@"
    check_lacks profile.json rough
    cycles=$(python3 -c 'import json; print(json.load(open("profile.json"))["cycles"])')
    echo "$name $*: $cycles cycles, recorded $recorded"
    ((cycles * 100 <= recorded * 102)) || fail "$name takes over 2% more cycles than recorded"
}

check_cycles 382122 nbody 1024 2
check_cycles 7646356 cg S
