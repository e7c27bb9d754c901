# shellcheck shell=bash
# For tests of accc-tune that use model.sh.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

export RUNS=$PWD/runs
model=$ACCC_SOURCE_DIR/tests/tune/parts/model.sh
# shellcheck disable=SC2034
tune=(accc-tune program.c -o tuned.c --time=^seconds --timeout=100
    "--build=bash '$model' build program.c" "--run=bash '$model' run")

# write_program COMMENT...: a row of independent loops with these comments.
write_program() {
    local comment number=0
    {
        echo "float a[$#][64];"
        echo "void work(void) {"
        for comment; do
            echo "    for (int i = 0; i < 64; i++) // $comment"
            echo "        a[$((number++))][i] = i;"
        done
        echo "}"
    } >program.c
}

# The comments of the loops that are wrapped in tuned.c, between commas.
wrapped_loops() {
    awk '/pragma acc kernels/ { wraps = 1 } /for \(/ && wraps { sub(/.*\/\/ /, ""); print; wraps = 0 }' tuned.c |
        paste -sd,
}

run_count() {
    wc -l <"$RUNS"
}

# Of the latest run that hung.
check_sleeper_ends() {
    local attempt sleeper
    sleeper=$(cat "$RUNS.sleeper")
    for ((attempt = 0; attempt < 200; attempt++)); do
        [[ -e /proc/$sleeper ]] || return 0
        sleep 0.1
    done
    fail "a process of a candidate is still running"
}
