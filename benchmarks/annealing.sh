#!/usr/bin/env bash
# Runs four benchmarks on the MN-Core simulator with greedy and with annealed schedules, and prints the steps of
# arithmetic in the main kernel of each. accc and accfc must be on PATH.
set -euo pipefail
sources=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The profile gives the totals first, and then the kernels from the longest on.
counter() {
    grep -o "$1 [0-9]*" profile | sed -n '2s/.* //p'
}

# COMPILER SOURCE ARGUMENTS...
compare() {
    local compiler=$1 source=$2 row='' option
    shift 2
    for option in -fno-acc-anneal ''; do
        "$compiler" -O2 -target=mncore ${option:+"$option"} "$sources/$source" -o program -lm
        ACCC_PROFILE=1 ./program "$@" >profile 2>&1 || {
            cat profile >&2
            exit 1
        }
        row="$row $(counter arithmetic_steps) |"
    done
    echo "| \`$source $*\` | $(counter mau_steps) |$row"
}

echo '| benchmark | MAU steps | greedy | annealed |'
echo '| --- | --- | --- | --- |'
compare accc stencil.c 128 1
compare accc nbody.c 512 1
compare accfc fortran/himeno.f90 S 1
compare accc matmul.c 256 1
