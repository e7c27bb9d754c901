#!/bin/bash
# What a user sees of the timed PEZY-SC model: the profile, ACCC_SIM, progress, and a report from an OpenACC program.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/simulators/parts

# holds FILE CONDITION: of the profile p and its first kernel k.
holds() {
    python3 -c "import json; p = json.load(open('$1')); k = p['kernels'][0]; assert $2, p"
}

cat >shift.c <<'END'
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) {
    static double a[4001], b[4000];
    double *to = strcmp(argv[1], "race") == 0 ? a : b;
    int reach = strcmp(argv[1], "overrun") == 0 ? 4001 : 4000;
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop copy(a, to[:4000])
        for (int i = 0; i < reach; i++)
            to[i] = a[i % 4000 + 1] + i;
        if (argc > 2 && round == 0)
            usleep(2100000);
    }
    return 0;
}
END
accc -target=pezy shift.c -o shift

ACCC_PROFILE=timed.json ./shift plain
holds timed.json "p['cycles'] > k['cycles'] > k['launch_cycles'] == 2 * 20 * 733 and 'rough' not in p"
holds timed.json "abs(p['seconds'] - p['cycles'] / 733e6) < 1e-8 and 0 < k['l1_hit_rate'] < 1"
holds timed.json "abs(k['issuing'] + sum(k[key] for key in k if key.startswith('stall_')) - 1) < 1e-3"
ACCC_PROFILE=again.json ACCC_SIM_SEED=77 ./shift plain
cmp timed.json again.json
ACCC_PROFILE=fast.json ACCC_SIM=fast ./shift plain
holds fast.json "'cycles' not in p and k['seconds'] > 0"

check_fails "missing flush" ./shift race
check_contains stderr.txt "at shift.c:10 what"
check_fails "at shift.c:10, which is in no buffer" ./shift overrun
ACCC_SIM=fast ./shift race

./shift plain slowly 2>quiet.txt &
python3 -c 'import pty; pty.spawn(["./shift", "plain", "slowly"])' >terminal.txt </dev/null
wait $!
check_contains terminal.txt "PEZY-SC simulator: "
check_lacks quiet.txt "PEZY-SC"

# A program with no directives has a profile too.
accc -target=pezy "$parts/scale_host.c" -lpzcl -o host
accc-pzcl -DFACTOR=1 "$parts/scale_c.pzc"
ACCC_PROFILE=native.json ./host scale_c.pz
holds native.json "(p['target'], p['launches'], p['bytes_to_device'], p['bytes_to_host']) == ('pezy', 1, 160000, 160000)"
holds native.json "k['file'].endswith('scale_c.pzc') and k['gangs'] == 1024 and k['stall_sfu'] > 0"
holds native.json "p['cycles'] - k['cycles'] == 2 * (10 * 733 + 160000 * 733 // 6000)"
