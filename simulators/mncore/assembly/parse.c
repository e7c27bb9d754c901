#include "simulators/mncore/assembly/parse.h"

#include <string.h>

static const char *const unit_names[UNIT_COUNT] = {
    [UNIT_ALU] = "ALU expression",
    [UNIT_MAU] = "MAU expression",
    [UNIT_L1BM_DOWN] = "transfer from L1BM to the PEs",
    [UNIT_MATRIX_READ] = "matrix read",
    [UNIT_MATRIX_WRITE] = "matrix write",
    [UNIT_L1BM_UP] = "transfer from the PEs to L1BM",
    [UNIT_L2BM] = "L2BM transfer",
    [UNIT_DAR_WRITE] = "l2bmdarw",
    [UNIT_NOP] = "nop",
    [UNIT_NOFORWARD] = "noforward",
    [UNIT_WAIT] = "wait",
};

static bool parse_expression(Scanner *scanner, Step *step) {
    Expression expression = {
        .at = scanner->at, .mab = UNSPECIFIED, .l1bs = ALL_L1BS, .operands = step->operands[step->count]};
    if (!parse_opcode(scanner, &expression, step) || !scan_token_end(scanner))
        return false;
    while (!scan_at_expression_end(scanner)) {
        if (expression.operand_count == MAX_OPERANDS)
            return FAULT(scanner->fault, scanner->at, "too many operands");
        if (!parse_operand(scanner, &expression.operands[expression.operand_count++]))
            return false;
    }
    if (!parse_check_operands(scanner, &expression))
        return false;
    if (step->of[expression.unit])
        return FAULT(scanner->fault, expression.at, "a line can have only one %s", unit_names[expression.unit]);
    step->expressions[step->count] = expression;
    step->of[expression.unit] = &step->expressions[step->count++];
    return true;
}

static bool parse_step(Scanner *scanner, Step *step) {
    step->count = step->wait_tag = 0;
    step->repeats = 1;
    memset(step->of, 0, sizeof step->of);
    const char *start = scanner->at;
    do {
        if (!scan_at_expression_end(scanner) && !parse_expression(scanner, step))
            return false;
    } while (scan_char(scanner, ';'));
    return step->count > 0 || FAULT(scanner->fault, start, "expected an instruction");
}

static bool parse_standing_mask(Scanner *scanner, StandingMask *standing) {
    static const char letters[] = "rstmnk";
    static const PlaceSet places[] = {ONLY(GRF0), ONLY(GRF1), ONLY(T), ONLY(LM0) | ONLY(BASE0), ONLY(LM1) | ONLY(BASE1),
                                      ONLY(MASK)};
    *standing = (StandingMask){.mask.wide = scan_text(scanner, "ll")};
    if (!standing->mask.wide)
        scan_char(scanner, 'l');
    for (char letter; (letter = scan_one_of(scanner, letters));)
        standing->places |= places[strchr(letters, letter) - letters];
    uint32_t entry;
    if (!scan_token_end(scanner) || !scan_number(scanner, "a mask entry", 0, MASK_ENTRIES - 1, &entry))
        return false;
    standing->mask.entry = entry;
    standing->mask.given = entry != 0;
    return scan_line_end(scanner);
}

bool parse_statement(const SourceLine *line, const Shape *shape, Statement *statement, Fault *fault) {
    const char *comment = memchr(line->start, '#', line->end - line->start);
    Scanner scanner = {line->start, comment ? comment : line->end, shape, fault};
    scan_spaces(&scanner);
    if (scanner.at == scanner.end) {
        statement->kind = STATEMENT_EMPTY;
        return true;
    }
    if (scan_word(&scanner, "quit")) {
        statement->kind = STATEMENT_QUIT;
        return scan_line_end(&scanner);
    }
    if (scan_text(&scanner, "mask")) {
        statement->kind = STATEMENT_MASK;
        return parse_standing_mask(&scanner, &statement->mask);
    }
    if (scan_text(&scanner, "mv")) {
        statement->kind = STATEMENT_MOVE;
        return parse_move(&scanner, &statement->move);
    }
    if (scan_word(&scanner, "d"))
        return parse_debug(&scanner, statement);
    if (scan_word(&scanner, "r")) {
        statement->kind = STATEMENT_SET;
        return parse_dram_fill(&scanner, &statement->debug);
    }
    statement->kind = STATEMENT_STEP;
    return parse_step(&scanner, &statement->step);
}
