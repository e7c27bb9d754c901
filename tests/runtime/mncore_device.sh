#!/usr/bin/env bash
# The MN-Core device: its variables, its profile, what stays on the machine, and its errors.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cp "$ACCC_SOURCE_DIR/tests/runtime/parts/resident.c" .
accc -target=mncore -I"$ACCC_SOURCE_DIR/tests/support" resident.c -o program

# holds EXPRESSION: about the profile p, its kernels k, and the profile `short` of a shorter run.
holds() {
    python3 -c "import json; p = json.load(open('p.json')); short = json.load(open('short.json')); k = p['kernels']
assert $1, p"
}

for generation in 1 2; do
    export ACCC_MNCORE_GENERATION=$generation
    ACCC_PROFILE=short.json ./program 1
    ACCC_PROFILE=p.json ACCC_MNCORE_DUMP=stream.vsm ./program 3
    holds "p['device'] == {1: 'MN-Core', 2: 'MN-Core 2'}[$generation] and p['target'] == 'mncore' and p['simulated']"
    holds "p['cycles'] > short['cycles'] and p['pdm_bytes'] == short['pdm_bytes'] > 0"
    holds "all(e['cycles'] >= 4 * e['steps'] and e['steps'] >= e['arithmetic_steps'] >= e['mau_steps'] for e in k)"
    holds "k[0]['mau_steps'] > 0 and k[0]['steps'] > k[0]['arithmetic_steps'] and sum(e['steps'] for e in k) < p['steps']"
    accc-mncore --generation=$generation --check stream.vsm
    check_contains stream.vsm "l2bmi@"
    check_lacks stream.vsm "d set"
done
unset ACCC_MNCORE_GENERATION

ACCC_SIM=fast ACCC_PROFILE=p.json ./program 1
holds "'cycles' not in p and p['launches'] == short['launches']"

ACCC_NOTIFY=1 ./program 1 2>notes.txt
check_contains notes.txt "resident.c:13: layout L2B "
check_contains notes.txt "long words of each PE"
check_equal 1 "$(grep -c "'grid' passes through the host" notes.txt)"

check_fails "ACCC_MNCORE_GENERATION must be 1 or 2" env ACCC_MNCORE_GENERATION=3 ./program 1
check_fails "cannot write 'missing/stream.vsm'" env ACCC_MNCORE_DUMP=missing/stream.vsm ./program 1
check_fails "spread it over more units" ./program crowded
check_contains stderr.txt "resident.c:50: error: the layout that the clauses give 'crowd[:count]'"
check_fails "acc_memcpy_from_device: error: " ./program beyond
