/* The syntax of operands, whatever their instruction. */
#include "simulators/mncore/assembly/parse.h"

/* Most operands are memories, whose third character is part of their address. That of a name is a letter. */
static bool scan_named_place(Scanner *scanner, Operand *operand) {
    if (scanner->end - scanner->at < 3 || scanner->at[2] < 'a')
        return false;
    for (Place place = PLACE_NOWRITE; place <= PLACE_MSB1; place++)
        if (scan_text(scanner, place_name(place) + 1)) {
            operand->place = place;
            operand->words = 4;
            return true;
        }
    return false;
}

static bool scan_lettered_place(Scanner *scanner, Operand *operand) {
    enum { WORD = 1, LONG = 2, DOUBLE_LONG = 4, ANY = WORD | LONG | DOUBLE_LONG };
    static const struct {
        const char *letters;
        Place place;
        int widths;
    } spellings[] = {
        {"r", PLACE_GRF0, ANY},
        {"s", PLACE_GRF1, ANY},
        {"mb", PLACE_BASE0, WORD | LONG},
        {"nb", PLACE_BASE1, WORD | LONG},
        {"m", PLACE_LM0, ANY},
        {"n", PLACE_LM1, ANY},
        {"t", PLACE_T, ANY},
        {"omr", PLACE_MASK, WORD},
        {"bi", PLACE_TURNAROUND, LONG | DOUBLE_LONG},
        {"b", PLACE_L1BM, LONG | DOUBLE_LONG},
        {"c", PLACE_L2BM, LONG},
        {"x", PLACE_MATRIX_X, LONG | DOUBLE_LONG},
        {"y", PLACE_MATRIX_Y, LONG | DOUBLE_LONG},
        {"p", PLACE_PDM, WORD},
        {"dar", PLACE_DAR, WORD},
        {"d", PLACE_DRAM, WORD},
    };
    operand->words = scan_text(scanner, "ll") ? DOUBLE_LONG : scan_char(scanner, 'l') ? LONG : WORD;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (spellings[i].widths & operand->words && scan_text(scanner, spellings[i].letters)) {
            operand->place = spellings[i].place;
            if (place_in(operand->place, ONLY(PDM) | ONLY(DRAM)))
                operand->words = LONG;
            return true;
        }
    return false;
}

/* An address or a stride. */
static bool parse_offset(Scanner *scanner, const Operand *operand, const char *what, uint32_t *offset) {
    const char *start = scanner->at;
    Place counted = operand->place == PLACE_DRAM && operand->indexed ? PLACE_DAR : operand->place;
    if (!scan_number(scanner, what, operand->place == PLACE_MASK, place_size(counted) - 1, offset))
        return false;
    return !place_in(operand->place, PE_MEMORIES) || *offset % operand->words == 0 ||
           FAULT(scanner->fault, start, "%s must be a multiple of %d for an access of this width", what,
                 operand->words);
}

static bool parse_flat_addresses(Scanner *scanner, Operand *operand) {
    if (!scanner->shape->flat)
        return FAULT(scanner->fault, scanner->at, "an address for each cycle needs flat mode");
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        if (!scan_char(scanner, cycle ? ',' : '['))
            return FAULT(scanner->fault, scanner->at, "expected ',' and the address for cycle %d", cycle);
        scan_spaces(scanner);
        if (!parse_offset(scanner, operand, "an address", &operand->address[cycle]))
            return false;
        scan_spaces(scanner);
    }
    return scan_char(scanner, ']') || FAULT(scanner->fault, scanner->at, "expected ']' after four addresses");
}

bool parse_location(Scanner *scanner, Operand *operand) {
    *operand = (Operand){.at = scanner->at, .group = UNSPECIFIED, .l2b = UNSPECIFIED};
    if (scan_peek(scanner) != '$')
        return FAULT(scanner->fault, scanner->at, "expected an operand, which starts with '$'");
    scanner->at++;
    if (scan_named_place(scanner, operand))
        return true;
    if (!scan_lettered_place(scanner, operand))
        return scan_reject(scanner, operand->at, "unknown operand");
    operand->indexed = (operand->place == PLACE_LM0 && scan_char(scanner, 't')) ||
                       (operand->place == PLACE_DRAM && scan_char(scanner, 'i'));
    bool may_go_without = place_in(operand->place, MATRICES) || (operand->place == PLACE_LM0 && operand->indexed) ||
                          (place_in(operand->place, PE_MEMORIES) && scan_peek(scanner) == '[');
    if (!place_size(operand->place) || (may_go_without && !scan_at_digit(scanner)))
        return true;
    operand->has_address = true;
    return parse_offset(scanner, operand, operand->place == PLACE_MASK ? "a writable mask entry" : "an address",
                        &operand->address[0]);
}

static bool parse_strided_addresses(Scanner *scanner, Operand *operand) {
    uint32_t stride = 0;
    if (scan_char(scanner, 'v')) {
        stride = operand->words;
        if (scan_at_digit(scanner) && !parse_offset(scanner, operand, "a stride", &stride))
            return false;
    }
    for (int cycle = 1; cycle < CYCLES; cycle++)
        operand->address[cycle] = (operand->address[0] + cycle * stride) % place_size(operand->place);
    return true;
}

static bool parse_pe_addresses(Scanner *scanner, Operand *operand) {
    bool flat = !operand->has_address && scan_peek(scanner) == '[';
    if (!(flat ? parse_flat_addresses : parse_strided_addresses)(scanner, operand))
        return false;
    if (!place_in(operand->place, LOCAL_MEMORIES) || !scan_char(scanner, 'j'))
        return true;
    if (operand->indexed)
        return FAULT(scanner->fault, scanner->at - 1, "an address cannot have both 't' and 'j'");
    int last = 0;
    if (!scan_index(scanner, "a PE", MAB_PES, &last))
        return false;
    operand->bumped_pes = last + 1;
    return true;
}

/* `@2`, `@2.1` or `@.1` */
static bool parse_owner(Scanner *scanner, Operand *operand) {
    bool has_l2b = operand->place == PLACE_L2BM;
    if (!(has_l2b && scan_peek(scanner) == '.') && !scan_index(scanner, "a group", GROUPS, &operand->group))
        return false;
    return !has_l2b || !scan_char(scanner, '.') ||
           scan_index(scanner, "an L2B", scanner->shape->group_l2bs, &operand->l2b);
}

bool parse_mask(Scanner *scanner, Mask *mask) {
    const char *start = scanner->at;
    bool variable = scan_char(scanner, '$');
    *mask = (Mask){.given = true, .wide = scan_text(scanner, "ll")};
    if (variable && scan_text(scanner, "imr")) {
        uint32_t entry = 0;
        if (!scan_number(scanner, "a mask entry", 1, FIRST_FIXED_MASK - 1, &entry))
            return false;
        mask->entry = entry;
        return true;
    }
    uint64_t pattern;
    if (variable || scan_digits(scanner, 2, CYCLES, &pattern) != CYCLES)
        return FAULT(scanner->fault, start,
                     "expected a mask: $imr and its entry, or a 0 or 1 for each of the 4 cycles");
    mask->entry = FIRST_FIXED_MASK + pattern;
    return true;
}

/* A final `t` or `p` says that the widths are meant to differ. */
static bool parse_write_mask(Scanner *scanner, Operand *operand) {
    const char *start = scanner->at;
    if (!parse_mask(scanner, &operand->mask))
        return false;
    if (scan_one_of(scanner, "tp") || place_in(operand->place, ONLY(T) | ONLY(MASK) | ONLY(NOWRITE)))
        return true;
    return operand->mask.wide == (operand->words == 4) ||
           FAULT(scanner->fault, start, "an 'll' mask goes with an output of two long words, and no other mask does");
}

bool parse_operand(Scanner *scanner, Operand *operand) {
    bool negated = scan_char(scanner, '-');
    if (!parse_location(scanner, operand))
        return false;
    operand->negated = negated;
    if (operand->place == PLACE_T)
        operand->words = 4;
    else if (place_in(operand->place, PE_MEMORIES) && !parse_pe_addresses(scanner, operand))
        return false;
    if (place_in(operand->place, ONLY(L2BM) | ONLY(PDM) | ONLY(DRAM)))
        return (!scan_char(scanner, '@') || parse_owner(scanner, operand)) && scan_token_end(scanner);
    operand->widened = scan_char(scanner, 'e');
    operand->rounded = !operand->widened && scan_char(scanner, 'r');
    return (!scan_char(scanner, '/') || parse_write_mask(scanner, operand)) && scan_token_end(scanner);
}
