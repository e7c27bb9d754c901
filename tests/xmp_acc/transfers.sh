#!/usr/bin/env bash
# A reflect of device copies moves each face in one transfer, and the ranks of a machine take different devices.
# shellcheck source=tests/support/check.sh
. "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi
source=$ACCC_SOURCE_DIR/tests/xmp_acc/parts/faces.c
line=$(grep -n 'xmp reflect' "$source" | cut -d: -f1)
export POCL_DEVICES='pthread pthread'

accc -fxmp -target=opencl "$source" -o faces
ACCC_NOTIFY=1 on_ranks 2 ./faces 2>notes.txt
check_equal "$(for transfer in 'download from' 'upload to'; do for device in 0 1; do
    echo "$source:$line: $transfer opencl device $device: 'cube', 3200 bytes"
done; done)" "$(grep -F ":$line:" notes.txt | sort)"
check_equal 2 "$(grep -c "upload to opencl device [01]: 'cube', 38400 bytes" notes.txt)"

ACC_DEVICE_NUM=1 ACCC_NOTIFY=1 on_ranks 2 ./faces 2>notes.txt
check_equal 6 "$(grep -c 'device 1' notes.txt)"

on_ranks 2 ./faces absent 2>notes.txt && fail "absent data was reflected"
check_contains notes.txt "faces.c:$line: error: 'cube' is not present on the device"
