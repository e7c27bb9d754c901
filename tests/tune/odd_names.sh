#!/usr/bin/env bash
# The name of a file stays text in commands, the log and the report.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# shellcheck disable=SC2016
name='$(touch ran) `touch ran` <b>"'\''\%s: error: '$'\t\n''é'
mkdir "$name"
echo "enum { N = 100 };" >"$name/size.h"
cat >"$name/$name.c" <<'EOF'
#include "size.h"
#include <stdio.h>
int squares[N];
int main(void) {
    for (int i = 0; i < N; i++)
        squares[i] = i * i;
    printf("%s %d\n", __FILE__, squares[9]);
#ifdef _OPENACC
    puts("seconds 1");
#else
    puts("seconds 2");
#endif
}
EOF

# shellcheck disable=SC2016
tune=(accc-tune -O2 -target=host "$name/$name.c" -o "$name.c" --time=seconds --candidates=1 '--run="$ACCC_TUNE_PROGRAM"')
"${tune[@]}" 2>messages
check_equal 5 "$(grep -n 'pragma acc kernels' "$name.c" | cut -d: -f1)"
check_absent ran
check_contains "$name.c.html" "&lt;b&gt;&quot;&#39;"
check_lacks "$name.c.html" "<b>"
check_equal 8 "$(awk -F '\t' 'NR > 1 { print NF }' "$name.c.log" | sort -u)"
