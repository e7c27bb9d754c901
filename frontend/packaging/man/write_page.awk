# Writes a manual page, so that no list is kept twice. It reads three files, each after an operand part=...:
#
#     help        what the command's --help prints, which gives SYNOPSIS, DESCRIPTION and OPTIONS
#     reference   docs/usage.md, whose tables under "Environment" give the variables
#     frame       the rest of the page, with a line .HELP, and perhaps a line .VARIABLES

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/…/, "...", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

# Code is set in bold, and a link becomes its text.
function from_markdown(text,    pieces, count, i) {
    gsub(/\]\([^)]*\)/, "\001", text)
    while (match(text, /\[[^][]*\001/))
        text = substr(text, 1, RSTART - 1) substr(text, RSTART + 1, RLENGTH - 2) substr(text, RSTART + RLENGTH)
    gsub(/\\\|/, "|", text)
    count = split(escaped(text), pieces, "`")
    text = pieces[1]
    for (i = 2; i <= count; i++)
        text = text (i % 2 ? "\\fR" : "\\fB") pieces[i]
    return text
}

function item(term, text) {
    return ".TP\n" term "\n" text "\n"
}

part == "help" && (sub(/^Usage: /, "") || (description == "" && sub(/^ +/, ""))) {
    synopsis = synopsis (synopsis == "" ? "" : ".br\n") "\\fB" escaped($1) "\\fR" escaped(substr($0, length($1) + 1)) "\n"
    next
}
part == "help" && sub(/^   +/, "") {
    options = options escaped($0) "\n"
    next
}
part == "help" && sub(/^  /, "") {
    match($0, /  +/)
    options = options item("\\fB" escaped(substr($0, 1, RSTART - 1)) "\\fR", escaped(substr($0, RSTART + RLENGTH)))
    next
}
part == "help" && $0 != "" {
    if (options == "")
        description = description escaped($0) "\n"
    else
        options = options ".PP\n" escaped($0) "\n"
}

part == "reference" && /^## / { is_environment = $2 == "Environment" }
part == "reference" && is_environment && sub(/^### /, "") { variables = variables ".SS " from_markdown($0) "\n" }
part == "reference" && is_environment && /^\| `/ {
    split(substr($0, 3, length($0) - 4), cells, / \| /)
    variables = variables item(from_markdown(cells[1]), from_markdown(cells[2]))
}

part == "frame" {
    if (FNR == 1)
        printf ".TH %s 1 \"\" \"accc %s\" \"User Commands\"\n.nh\n.ad l\n", toupper(command), version
    if ($0 == ".HELP")
        printf ".SH SYNOPSIS\n%s.SH DESCRIPTION\n%s.SH OPTIONS\n%s", synopsis, description, options
    else if ($0 == ".VARIABLES")
        printf ".SH ENVIRONMENT\n%s", variables
    else
        print
}
