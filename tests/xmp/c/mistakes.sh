#!/usr/bin/env bash
# A mistake that shows at run time stops all ranks, with one message that names its directive.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi

cp "$ACCC_SOURCE_DIR/tests/xmp/c/parts/mistakes.c" .
accc -fxmp -target=host mistakes.c -o mistakes

for mistake in count lengths bounds width gblock outside shadow alignment; do
    IFS=: read -r line _ message < <(grep -n "// $mistake: " mistakes.c)
    check_fails "mistakes.c:$((line + 1)): error:$message" on_ranks 3 ./mistakes $mistake
    check_equal 1 "$(grep -c ': error: ' stderr.txt)"
done

# One rank's failure ends the others, which are waiting for it.
status=0
on_ranks 3 ./mistakes exit 2>stderr.txt || status=$?
check_equal 7 $status

# A node that keeps a gmove waiting is no mistake, but it could be a deadlock.
on_ranks 2 ./mistakes busy 2>stderr.txt &
line=$(grep -n '// busy' mistakes.c | cut -d: -f1)
until grep -q "mistakes.c:$((line + 1)): warning: node 1 has waited 3 seconds" stderr.txt; do
    kill -0 $! || fail "no warning came: $(cat stderr.txt)"
    sleep 0.1
done
touch answer
wait $!

# Without mpirun, the program is one node.
./mistakes none
check_fails "'pair' needs 2 nodes, but the program runs on 1" ./mistakes count
