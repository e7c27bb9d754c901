#!/usr/bin/env bash
# The code, --help, the manual pages, the completions and the reference agree.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

docs=$ACCC_SOURCE_DIR/docs
# shellcheck source=frontend/packaging/completion.sh
source "$ACCC_BUILD_DIR/share/bash-completion/completions/accc"

# completions COMMAND WORD: as bash asks for them, having broken the word at '='.
completions() {
    COMP_LINE="$1 file.c $2"
    COMP_POINT=${#COMP_LINE}
    _accc "$1" "${2##*=}" file.c
    echo "${COMPREPLY[*]}"
}

# check_command COMMAND REFERENCE, with the source of its option parser on standard input.
check_command() {
    local command=$1 reference=$docs/$2 option options
    "$command" --help >help.txt
    "$command" --version >version.txt
    grep -Eq "^$command [0-9]+\.[0-9]+\.[0-9]+" version.txt
    check_fails 'No space left' "$command" --help >/dev/full
    sed 's/\\-/-/g' "$ACCC_BUILD_DIR/share/man/man1/$command.1" >page.txt
    completions "$command" - >completions.txt

    options=$(grep -Eo '"--[a-z-]+[a-z]|"-static-[a-z]+|"-f(no-)?(acc|xmp|openacc)|"-Minfo' | tr -d '"')
    for option in $options; do
        [[ $option == -fno-xmp || $option == -fopenacc || $option == --output ]] || check_contains help.txt "$option"
    done
    options=$(sed -nE 's/^  (-+[A-Za-z][a-z-]*).*/\1/p' help.txt)
    for option in $options; do
        check_contains page.txt "\\fB$option"
        check_contains completions.txt "${option%-}"
        [[ $option == --help || $option == --version ]] || check_contains "$reference" "\`$option"
    done
    if command -v groff >/dev/null; then
        check_silent groff -man -ww -z "$ACCC_BUILD_DIR/share/man/man1/$command.1"
    fi
}

cd "$ACCC_SOURCE_DIR"
variables=$(grep -rhE 'getenv\(|setting_[a-z_]+\(|read_number\(|_path\("|CompilerSearch .*=' \
    --include='*.c' backends frontend runtime simulators translator xcodeml | grep -Eo '"(ACCC?|CUDA|P?OCL)_[A-Z_]+"' |
    tr -d '"' | grep -v ^ACCC_TUNE_ | sort -u)
cd "$OLDPWD"
[[ $variables == *ACCC_CC*ACCC_SIM_SEED* ]] || fail "the search for variables has found only: $variables"
for variable in $variables; do
    grep -Eq "\\\\fB$variable(=|\\\\fR)" <(grep -A1 '^\.TP' "$ACCC_BUILD_DIR/share/man/man1/accc.1") ||
        fail "$variable is not in the tables of docs/usage.md"
done

frontend=$ACCC_SOURCE_DIR/frontend
check_command accc usage.md <"$frontend/driver/options/options.c"
check_command accc-pzcl usage.md <"$frontend/driver/commands/accc_pzcl.c"
check_command accc-mncore mncore-simulator.md <"$frontend/driver/commands/accc_mncore.c"
check_command accc-tune tuning.md <"$frontend/tune/command/settings.c"

check_equal --list-devices "$(completions accc --li)"
check_equal cuda "$(completions accc -target=cu)"
check_equal host,pezy "$(completions accc -target=host,p)"
check_equal 'xmp xcodeml' "$(completions accc --emit=x)"
check_equal -fno-acc-chgthread "$(completions accc -fno-acc-chg)"
check_equal exhaustive "$(completions accc-tune --search=e)"
check_equal '1 2' "$(completions accc-mncore --generation=)"
check_equal --budget= "$(completions accc-tune --bud)"
check_equal "" "$(completions accc su)"

# Build systems take accc for its host compiler.
check_equal "$(cc --version | sed -n 1p)" "$(accc --version | sed -n 1p)"
check_equal "$(cc -v 2>&1 | tail -n 1)" "$(accc -v 2>&1 | tail -n 1)"
