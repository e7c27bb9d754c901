# shellcheck shell=bash
# Completion for accc's commands. The options and their values come from the command's own --help.

# Turns the help into one choice a line. An option's value is a list such as a|b, or a name that a later row spells out.
_accc_choices() {
    "$1" --help 2>/dev/null | awk '
        /^  -/ { options[++count] = $1; name = "" }
        /^  [A-Z]/ { name = $1; $1 = ""; values[name] = $0; next }
        /^   / && name != "" { values[name] = values[name] $0 }
        END {
            for (i = 1; i <= count; i++) {
                start = options[i]
                sub(/\[.*/, "", start)
                value = match(start, /[A-Z]+$|[^=]*\|.*/) ? substr(start, RSTART) : ""
                start = substr(start, 1, length(start) - length(value))
                found = split(value ~ /\|/ ? value : values[value], words, /[ |]+/)
                for (j = 1; j <= found; j++)
                    if (words[j] != "")
                        print start words[j]
                if (!found)
                    print start
            }
        }'
}

_accc() {
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##*[[:space:]]} wanted earlier='' choice
    COMPREPLY=()
    [[ $word == -* ]] || return 0
    # In -target=host,cu the last name is completed.
    wanted=$word
    if [[ $word == -target=*,* ]]; then
        earlier=${word#-target=}
        earlier=${earlier%,*},
        wanted=-target=${word##*,}
    fi
    while read -r choice; do
        [[ $choice == "$wanted"* ]] || continue
        [[ -z $earlier ]] || choice=-target=$earlier${choice#-target=}
        # Bash replaces only what follows the last character that it breaks words at, which is usually '='.
        COMPREPLY+=("${choice:${#word}-${#2}}")
    done < <(_accc_choices "${1/#\~/$HOME}")
    if [[ ${COMPREPLY[*]} == *= ]]; then
        compopt -o nospace 2>/dev/null || true
    fi
}

complete -o default -F _accc accc accfc accc-mncore accc-pzcl accc-tune
