#!/usr/bin/env bash
# Stands in for the compiler and the program under --build and --run, so that a search is quick and its times are exact.
#     model.sh build SOURCE
#     model.sh run
# Each loop of the source ends in a comment: "// HOST DEVICE [FATE]". The first two are its own seconds outside a region
# and in one. The fate of a program with a region at that loop is unbuilt, crash, hang or wrong; or lucky, which
# halves the time of three of its first five runs.
# A line for each run goes to $RUNS. The run numbered $INTERRUPTED_RUN sends $SIGNAL to the process named in $TUNER.
set -eu

if [[ $1 == build ]]; then
    awk '/pragma acc kernels/ { wraps = 1 }
         /for \(.*\/\// {
             depth = index($0, "for")
             if (depth <= region_depth) region_depth = 0
             if (wraps) region_depth = depth
             split(substr($0, index($0, "//") + 2), cost)
             seconds += region_depth ? cost[2] : cost[1]
             if (wraps && cost[3]) fate = cost[3]
             wraps = 0
         }
         END { print seconds + 0, fate ? fate : "good" }' "$2" >program
    cksum <"$2" >>program
    grep unbuilt program >&2 && exit 1
    exit 0
fi

{
    read -r seconds fate
    read -r checksum
} <program
echo "$checksum" >>"$RUNS"
if [[ $(wc -l <"$RUNS") == "${INTERRUPTED_RUN-}" ]]; then
    fate=interrupt
fi
if [[ -n ${ACCC_TUNE_PROFILE-} && -f loop-profile ]]; then
    cp loop-profile "$ACCC_TUNE_PROFILE"
fi
case $fate in
crash) kill -SEGV $$ ;;
hang | interrupt)
    # In a process group of its own, as under mpirun.
    setsid sleep 600 &
    echo $! >"$RUNS.sleeper"
    [[ $fate == hang ]] || kill "-$SIGNAL" "$(cat "$TUNER")"
    wait
    ;;
wrong) echo "answer 41" ;;
*) echo "answer ${ANSWER-42}" ;;
esac
if [[ $fate == lucky ]] && [[ $(grep -cxF "$checksum" "$RUNS") == [135] ]]; then
    seconds=$((seconds / 2))
fi
echo "seconds $seconds"
