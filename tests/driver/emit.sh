#!/usr/bin/env bash
# --emit writes each stage, and XcodeML is as good an input as the source.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require xmllint

accc --emit=xcodeml sum.c -o sum.xml
xmllint --noout --huge --relaxng "$ACCC_BUILD_DIR/share/accc/xcodeml.rng" sum.xml
for target in host cuda opencl pezy; do
    accc -target=$target --emit=device sum.c >from-source.txt
    accc -target=$target --emit=device sum.xml >from-xml.txt
    test -s from-source.txt
    cmp from-source.txt from-xml.txt
done
accc sum.xml -o from-xml
check_sum ./from-xml

head -c 2000 sum.xml >cut.xml
check_fails cut.xml: accc -c cut.xml
check_absent cut.o

accc --emit=host sum.c >host.txt
check_contains host.txt 'accc_compute('
check_lacks host.txt '#pragma acc'

accc -target=cuda,opencl --emit=device sum.c >several.txt
check_count 1 several.txt '// sum.c: target cuda'
check_count 2 several.txt '// sum.c: target opencl, schedule '
check_lacks several.txt 'target host'

accc --emit=loops sum.c >loops.txt
accc --emit=kernels sum.c >kernels.txt
check_contains loops.txt total
check_contains kernels.txt total
cmp -s loops.txt kernels.txt && fail "the two forms are the same"

accc -target=cuda --emit=device caller.c weigh.c halve.c >together.txt
check_contains together.txt halve
