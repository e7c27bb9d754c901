#!/usr/bin/env bash
# With the real compiler: the fastest candidate loses, because its answer is not the serial one. And the report.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

mkdir source
echo "enum { N = 1 << 25 };" >source/size.h
cat >source/sum.c <<'EOF'
#include "size.h"
#include <stdio.h>
int squares[1000];
int main(int argc, char **argv) {
    /* In this order the sum stops growing at 2^24. */
    float sum = 0;
    for (int i = 0; i < N; i++)
        sum += 1;
    for (int i = 0; i<sizeof "</td><script>"; i++) /* </pre><script>alert('&amp;')</script> BYTES */
        squares[i] = i * i;
    printf("%s %s %s: %.1f %d <b>\n", __FILE__, argv[0], argv[argc - 1], sum, squares[9]);
#ifdef _OPENACC
    printf("seconds %d\n", sum == N ? 1 : 5);
#else
    printf("seconds 10\n");
#endif
}
EOF
LC_ALL=C sed -i 's/BYTES/\xc3\xa9 \xff/' source/sum.c

ACC_NUM_CORES=2 accc-tune -O2 -target=host source/sum.c -o tuned.c --search=exhaustive --time=seconds --timeout=100 \
    --report=report.html -- "an argument" 2>messages
check_contains messages "2 gave the wrong output"
check_contains messages "an argument: 33554432.0 81"
check_contains messages "the best takes 5 s"
check_equal 9 "$(grep -an 'pragma acc' tuned.c | cut -d: -f1)"

check_contains report.html "&lt;/pre&gt;&lt;script&gt;alert(&#39;&amp;amp;&#39;)&lt;/script&gt; é &#xfffd;"
check_contains report.html "the first gave the wrong output"
for text in "<script" "<b>" "src=" "href=" "url("; do
    check_lacks report.html "$text"
done
check_equal 1 "$(grep -c '<ins>.*#pragma acc kernels' report.html)"
check_equal 2 "$(grep -c '<rect' report.html)"
iconv -f UTF-8 -t UTF-8 report.html >/dev/null
