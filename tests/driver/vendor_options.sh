#!/usr/bin/env bash
# A Makefile written for NVIDIA's compiler or for GCC works unchanged.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require make

cat >Makefile <<'END'
CC = nvc
CFLAGS = -fast -acc -gpu=cc80,lineinfo -Minfo=accel -mp -tp=skylake -Minline -Msafeptr -c99
sum: sum.o
	$(CC) $(CFLAGS) -o $@ $^
END
make CC=accc 2>stderr.txt
check_sum ./sum
check_contains stderr.txt 'note: ignoring -tp=skylake -Minline -Msafeptr'
check_contains stderr.txt 'sum.c:10: '

accc -fopenacc -foffload=nvptx-none -fopenacc-dim=32:1:32 sum.c -o gnu
check_sum ./gnu

unset ACCC_TARGET
accc -target=cuda --emit=device sum.c >cuda.txt
accc -target=host --emit=device sum.c >host.txt
for option in -acc=gpu -ta=tesla:cc70 -ta=nvidia -target=gpu; do
    accc $option --emit=device sum.c | cmp - cuda.txt
done
for option in -acc=multicore -ta=multicore -target=multicore; do
    accc $option --emit=device sum.c | cmp - host.txt
done
ACCC_TARGET=host accc -acc=gpu --emit=device sum.c | cmp - host.txt

for option in -gpu=managed -gpu=cc90,mem:unified -ta=tesla:managed; do
    check_fails 'no managed or unified memory' accc $option -c sum.c
done
