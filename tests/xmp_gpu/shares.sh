#!/usr/bin/env bash
# What each side gets of the example in docs/xmp-devices.md, which devices the ranks take, and shares that are wrong.
# shellcheck source=tests/support/check.sh
. "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi
source=$ACCC_SOURCE_DIR/tests/xmp_gpu/parts/halve.c
line=$(grep -n 'xmp gpudata' "$source" | cut -d: -f1)

accc -fxmp -O1 -Minfo -target=cuda -DDEVICES=1 "$source" -o one 2>notes.txt
check_equal 2 "$(grep -c 'the devices and the cores share this loop' notes.txt)"
check_lacks notes.txt 'the host waits for the device here'
ACCC_PROFILE=profile.json ACCC_NOTIFY=1 on_ranks 2 ./one 0.75 >out.txt 2>notes.txt
check_equal $'share 0.75\nshare 0.75' "$(cat out.txt)"
for profile in profile.json profile.1.json; do
    check_contains $profile '{"target": "cuda"'
    check_contains $profile '"launches": 2, "bytes_to_device": 3000, "bytes_to_host": 3000'
done
check_equal 2 "$(grep -c 'launch on host' notes.txt)"
check_lacks notes.txt warning

ACCC_NOTIFY=1 on_ranks 1 ./one 0 2>notes.txt
check_lacks notes.txt cuda
ACCC_NOTIFY=1 on_ranks 1 ./one 1 count 2>notes.txt
check_lacks notes.txt 'launch on host'
check_lacks notes.txt warning
on_ranks 1 ./one 0.5 count 2>notes.txt
check_contains notes.txt "warning: this loop changes data that is neither split with 'split' nor in its reduction clause"

for share in 1.5 -0.25 nan; do
    on_ranks 3 ./one $share >out.txt 2>notes.txt && fail "a share of $share was taken"
    check_contains notes.txt "halve.c:$line: error: the GPU's share of 'split' is $share, which is outside 0 to 1"
    check_equal 1 "$(grep -c 'error:' notes.txt)"
    check_lacks out.txt share
done

accc -fxmp -O1 -target=opencl -DDEVICES=2 "$source" -o two
POCL_DEVICES=pthread on_ranks 1 ./two 0.25 0.5 >out.txt 2>notes.txt
check_contains notes.txt 'warning: gpunodes asks for 2 devices, but there is only 1'
check_contains out.txt 'share 0.75'
on_ranks 1 ./two 0.6 0.6 2>notes.txt && fail "shares that add up to 1.2 were taken"
check_contains notes.txt "halve.c:$line: error: the GPUs' shares of 'split' add up to 1.2"

POCL_DEVICES='pthread pthread pthread pthread' ACCC_NOTIFY=1 on_ranks 2 ./two 0.25 0.5 2>notes.txt
check_equal $'0: \'x\', 1000 bytes\n1: \'x\', 2000 bytes\n2: \'x\', 1000 bytes\n3: \'x\', 2000 bytes' \
    "$(sed -n 's/.*upload to opencl device //p' notes.txt | sort)"
