/* MV statements. */
#include "simulators/mncore/assembly/parse.h"

#include <string.h>

enum { MOVE_UNIT = 64 };

/* The operands that a kind of MV takes. A side is its letter, then `g` if it names a group and `l` if an L2B. */
typedef struct MoveForm {
    MoveKind kind;
    bool reduces;
    const char *from, *to;
} MoveForm;

static const MoveForm forms[] = {
    {MOVE_COPY, false, "pg", "dg"},  {MOVE_COPY, false, "dg", "pg"},  {MOVE_COPY, false, "pg", "pg"},
    {MOVE_COPY, false, "pg", "cgl"}, {MOVE_COPY, false, "cgl", "pg"}, {MOVE_COPY, false, "dg", "cgl"},
    {MOVE_COPY, false, "cgl", "dg"}, {MOVE_COPY, false, "p", "cl"},   {MOVE_COPY, false, "cl", "p"},
    {MOVE_COPY, false, "d", "cl"},   {MOVE_COPY, false, "cl", "d"},   {MOVE_ALL, false, "pg", "c"},
    {MOVE_ALL, false, "d", "c"},     {MOVE_ALL, true, "c", "pg"},     {MOVE_ALL, true, "c", "d"},
    {MOVE_PAIRS, false, "d", "c"},   {MOVE_PAIRS, true, "c", "d"},    {MOVE_PAIRS, true, "cg", "pg"},
    {MOVE_ACROSS, false, "d", "c"},  {MOVE_ACROSS, true, "c", "d"},   {MOVE_DEAL, false, "pg", "c"},
    {MOVE_DEAL, false, "c", "pg"},   {MOVE_DEAL, false, "pg", "d"},   {MOVE_DEAL, false, "d", "pg"},
};

static bool side_matches(const Operand *operand, const char *side) {
    Place place = *side == 'p' ? PLACE_PDM : *side == 'd' ? PLACE_DRAM : PLACE_L2BM;
    return operand->place == place && !operand->negated &&
           (operand->group != UNSPECIFIED) == (strchr(side, 'g') != NULL) &&
           (operand->l2b != UNSPECIFIED) == (strchr(side, 'l') != NULL);
}

static char *spell_side(char *text, const char *side) {
    text = stpcpy(text, *side == 'p' ? "$p" : *side == 'd' ? "$d" : "$lc");
    return stpcpy(text, !side[1] ? "" : side[2] ? "@g.l" : side[1] == 'g' ? "@g" : "@.l");
}

static bool check_form(Fault *fault, const Move *move) {
    char choices[sizeof fault->text] = "", *end = choices;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const MoveForm *form = &forms[i];
        if (form->kind != move->kind || form->reduces != (move->reducer != REDUCE_NOTHING))
            continue;
        if (side_matches(&move->from, form->from) && side_matches(&move->to, form->to))
            return true;
        end = spell_side(stpcpy(end, end == choices ? "" : ", "), form->from);
        end = spell_side(stpcpy(end, " "), form->to);
    }
    return FAULT(fault, move->from.at, "this MV takes these operands: %s", choices);
}

static bool check_move(Scanner *scanner, const Move *move) {
    Fault *fault = scanner->fault;
    if (!check_form(fault, move))
        return false;
    if (move->from.place == move->to.place && move->from.group == move->to.group)
        return FAULT(fault, move->to.at, "a PDM can only be copied to another group's");
    if (move->kind == MOVE_PAIRS && move->from.group != move->to.group)
        return FAULT(fault, move->to.at, "mvr2 stays within one group");
    if (move->runs_per_entry && !move->from.indexed && !move->to.indexed)
        return FAULT(fault, move->at, "'nd' needs an operand $di");
    const Operand *sides[] = {&move->from, &move->to};
    for (int i = 0; i < 2; i++)
        if (move_extent(move, sides[i], scanner->shape) > place_size(sides[i]->place))
            return FAULT(fault, sides[i]->at, "this MV is larger than %s", place_name(sides[i]->place));
    return true;
}

/* After the `/`. The priority only matters to MVs that compete, and the cycle model serves those in order. */
static bool parse_parameters(Scanner *scanner, Move *move) {
    const char *start = scanner->at;
    bool parsed = true;
    for (uint32_t priority; parsed && !scan_at_word_end(scanner);) {
        if (scan_text(scanner, "nd"))
            parsed = scan_number(scanner, "a number of runs", 1, DRAM_LONG_WORDS / RUN, &move->runs_per_entry);
        else if (scan_char(scanner, 'n'))
            parsed = scan_number(scanner, "a size", MOVE_UNIT, DRAM_LONG_WORDS, &move->size);
        else if (scan_char(scanner, 'p'))
            parsed = scan_number(scanner, "a priority", 0, 3, &priority);
        else if (scan_peek(scanner) == 'i')
            parsed = scan_tag(scanner, &move->tag);
        else
            parsed = scan_reject(scanner, scanner->at, "unknown parameter");
    }
    return parsed && ((move->size && move->size % MOVE_UNIT == 0) ||
                      FAULT(scanner->fault, start, "an MV needs a size that is a multiple of 64, as in /n128"));
}

bool parse_move(Scanner *scanner, Move *move) {
    *move = (Move){.at = scanner->at - strlen("mv")};
    if (scan_word(scanner, "nop"))
        return scan_line_end(scanner);
    char letter = scan_one_of(scanner, "pdbr");
    if (letter == 'p' || letter == 'd')
        move->kind = letter == 'p' ? MOVE_COPY : MOVE_DEAL;
    else
        move->kind = scan_char(scanner, '2') ? MOVE_PAIRS : scan_char(scanner, '4') ? MOVE_ACROSS : MOVE_ALL;
    if (!letter || (letter == 'r' && !scan_reducer(scanner, &move->type, &move->reducer)) || !scan_at_word_end(scanner))
        return scan_reject(scanner, move->at, "unknown instruction");
    scan_char(scanner, '/');
    return parse_parameters(scanner, move) && scan_token_end(scanner) && parse_operand(scanner, &move->from) &&
           parse_operand(scanner, &move->to) && scan_line_end(scanner) && check_move(scanner, move);
}
