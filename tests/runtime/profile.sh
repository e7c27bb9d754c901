#!/usr/bin/env bash
# ACCC_PROFILE and ACCC_NOTIFY.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >'a "b".c' <<'END'
#include <unistd.h>
int main(int argc, char **argv) {
    static double a[100], b[50];
    if (argc == 2 || chdir("/") != 0)
        return 0;
    for (int round = 0; round < 3; round++) {
#pragma acc parallel loop gang vector num_gangs(4) vector_length(8) copyin(a) copyout(b)
        for (int i = 0; i < 50; i++)
            b[i] = a[2 * i];
    }
#pragma acc update self(a) if(argc == 3)
    return 0;
}
END
accc -target=pezy,opencl,host 'a "b".c' -o program

# holds EXPRESSION: about the profile p, and its kernels k.
holds() {
    python3 -c "import json; p = json.load(open('p.json')); k = p['kernels']; assert $1, p"
}

for ACC_DEVICE_TYPE in opencl pezy; do
    export ACC_DEVICE_TYPE
    ACCC_PROFILE=p.json ./program
    holds "(p['target'], p['launches'], p['bytes_to_device'], p['bytes_to_host']) == ('$ACC_DEVICE_TYPE', 3, 2400, 1200)"
    holds "[(e['file'], e['line'], e['launches'], e['gangs']) for e in k] == [('a \"b\".c', 7, 3, 4)]"
    holds "0 < k[0]['seconds'] <= p['seconds'] and p['simulated'] == (p['target'] == 'pezy')"
done
holds "(k[0]['workers'], k[0]['vector_length']) == (1, 8)"

ACC_DEVICE_TYPE=host ACCC_PROFILE=p.json ./program
holds "(p['target'], p['launches'], p['bytes_to_device']) == ('host', 3, 0)"
ACCC_PROFILE=p.json ./program idle
holds "(p['target'], p['launches'], k) == ('pezy', 0, [])"
check_fails "not present" env ACCC_PROFILE=p.json ./program fatal error
holds "p['launches'] == 3"

ACCC_PROFILE=1 ./program 2>table.txt
check_contains table.txt "3 launches, 2400 bytes to the device, 1200 bytes to the host"
check_contains table.txt 'a "b".c:7'
ACCC_PROFILE=missing/p.json ./program 2>stderr.txt
check_contains stderr.txt "cannot write the profile"

ACCC_NOTIFY=1 ./program 2>notes.txt
check_equal 9 "$(grep -c '^a "b".c:7: ' notes.txt)"
check_contains notes.txt "upload to pezy device 0: 'a', 800 bytes"
check_contains notes.txt "launch on pezy device 0: gangs=4 workers=1 vector_length=8"
check_contains notes.txt "download from pezy device 0: 'b', 400 bytes"
check_equal "" "$(ACCC_NOTIFY=0 ./program 2>&1)"
