#!/usr/bin/env bash
# CRLF, a BOM, Shift-JIS comments and a missing last newline change nothing.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

sed -i 's/ reduction/ \\\n    reduction/' sum.c
mkdir crlf bom shift-jis no-newline
sed 's/$/\r/' sum.c >crlf/sum.c
{ printf '\357\273\277' && cat sum.c; } >bom/sum.c
# The second byte of the last character is a backslash.
LC_ALL=C sed 's|total += numbers\[i\];|& /* \x8d\x87\x8c\x76\x95\x5c */|' sum.c >shift-jis/sum.c
printf '%s' "$(cat sum.c)" >no-newline/sum.c

accc -target=cuda --emit=device sum.c >expected.txt
for variant in crlf bom shift-jis no-newline; do
    cd $variant
    check_silent accc -Wall -Wextra sum.c -o sum
    check_sum ./sum
    accc --emit=xcodeml sum.c -o sum.xml
    accc -target=cuda --emit=device sum.xml | diff ../expected.txt -
    cd ..
done

LC_ALL=C sed 's/"%d/"caf\xe9 %d/' sum.c >latin1.c
accc -finput-charset=ISO-8859-1 latin1.c -o latin1
check_ran_on host 'café 4950' ./latin1
