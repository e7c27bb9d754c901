#!/usr/bin/env bash
# Kernels and routines survive LTO, garbage collection, stripping and partial links, with each linker.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

accc -O2 -flto caller.c weigh.c halve.c -o whole
check_sum ./whole
sed 's/int main/int entry/' sum.c >entry.c
echo 'int entry(void); int main(void) { return entry(); }' >starter.c
accc -O2 -flto -c entry.c starter.c
accc -O2 -flto entry.o starter.o -o mixed
check_sum ./mixed

accc -O2 -g -ffunction-sections -fdata-sections -c sum.c caller.c weigh.c halve.c
strip --strip-unneeded sum.o caller.o weigh.o halve.o
for linker in bfd gold lld; do
    command -v ld.$linker >/dev/null || continue
    accc -fuse-ld=$linker -Wl,--gc-sections -s sum.o -o single
    check_sum ./single
    check_silent accc -fuse-ld=$linker -Wl,--gc-sections caller.o weigh.o halve.o -o several
    strip several
    check_sum ./several
done

accc -r caller.o weigh.o -o partial.o
accc partial.o halve.o -o from-partial
check_sum ./from-partial
