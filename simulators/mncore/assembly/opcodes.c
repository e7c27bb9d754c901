/* The opcodes of PE expressions, with their options. */
#include "simulators/mncore/assembly/parse.h"
#include "simulators/mncore/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NOPS = 1 << 20, LONGEST_LITERAL = 127 };

typedef struct TypedOpcode {
    const char *name, *types, *unsigned_types;
    int inputs;
    Opcode opcode;
    Unit unit;
} TypedOpcode;

#define AS_ROW(id, name, types, unsigned_types, inputs) {name, types, unsigned_types, inputs, OP_##id, UNIT_ALU},
static const TypedOpcode typed_opcodes[] = {{"vfma", "dfh", "", 3, OP_VFMA, UNIT_MAU},
                                            {"vmul", "dfh", "", 2, OP_VMUL, UNIT_MAU},
                                            {"vadd", "dfh", "", 2, OP_VADD, UNIT_MAU},
                                            {"vpassa", "dfh", "", 1, OP_VPASSA, UNIT_MAU},
                                            {"mfma", "dfgh", "", 3, OP_MFMA, UNIT_MAU},
                                            {"mmul", "dfgh", "", 2, OP_MMUL, UNIT_MAU},
                                            {"mwrite", "dfgh", "", 1, OP_MWRITE, UNIT_MATRIX_WRITE},
                                            {"mread", "dfgh", "", 1, OP_MREAD, UNIT_MATRIX_READ},
                                            {"bfn", "dfgh", "", 1, OP_BFN, UNIT_ALU},
                                            {"bfe", "h", "", 1, OP_BFE, UNIT_ALU},
                                            ALU_LANE_OPERATIONS(AS_ROW)};

static bool reject_opcode(Scanner *scanner, const Expression *expression) {
    return scan_reject(scanner, expression->at, "unknown instruction");
}

static bool parse_zero_flush(Scanner *scanner, Expression *expression) {
    return !scan_char(scanner, '/') || parse_mask(scanner, &expression->zero_flush);
}

static bool parse_mau_suffixes(Scanner *scanner, Expression *expression) {
    if (expression->type == 'd' && expression->opcode != OP_VADD && expression->opcode != OP_VPASSA) {
        char pes = scan_one_of(scanner, "ud");
        if (!pes)
            return FAULT(scanner->fault, scanner->at, "a double multiply needs 'u' (PEs 0 and 1) or 'd' (PEs 2 and 3)");
        expression->multipliers = pes == 'u' ? UPPER_PES : LOWER_PES;
    }
    expression->narrows = scan_char(scanner, 'r');
    return scan_at_word_end(scanner) || reject_opcode(scanner, expression);
}

static bool parse_kept_bits(Scanner *scanner, Expression *expression) {
    uint32_t kept = 0;
    if (!scan_char(scanner, '/'))
        return FAULT(scanner->fault, scanner->at, "expected '/' and the number of bits to keep");
    if (!scan_number(scanner, "the number of bits to keep", 6, 9, &kept))
        return false;
    expression->kept_bits = (int)kept;
    return true;
}

static const TypedOpcode *scan_typed_opcode(Scanner *scanner) {
    for (size_t i = 0; i < sizeof typed_opcodes / sizeof *typed_opcodes; i++) {
        const TypedOpcode *row = &typed_opcodes[i];
        if (row->name[0] == scan_peek(scanner) && (row->unit == UNIT_MAU ? scan_text : scan_word)(scanner, row->name))
            return row;
    }
    return NULL;
}

static bool parse_typed(Scanner *scanner, Expression *expression) {
    expression->is_unsigned = scan_char(scanner, 'u');
    expression->type = scan_one_of(scanner, "dfghlis");
    const TypedOpcode *row = expression->type ? scan_typed_opcode(scanner) : NULL;
    if (!row)
        return reject_opcode(scanner, expression);
    if (!strchr(row->types, expression->type))
        return FAULT(scanner->fault, expression->at, "the type of %s is one of the letters %s", row->name, row->types);
    if (expression->is_unsigned && !strchr(row->unsigned_types, expression->type))
        return FAULT(scanner->fault, expression->at, "%c%s has no unsigned form", expression->type, row->name);
    expression->opcode = row->opcode;
    expression->unit = row->unit;
    expression->input_count = row->inputs;
    if (row->unit == UNIT_MAU && !parse_mau_suffixes(scanner, expression))
        return false;
    if ((row->opcode == OP_BFN || row->opcode == OP_BFE) && expression->type == 'h' &&
        !parse_kept_bits(scanner, expression))
        return false;
    return parse_zero_flush(scanner, expression);
}

static bool parse_float_literal(Scanner *scanner, int bits, uint64_t *value) {
    char text[LONGEST_LITERAL + 1] = "", *end;
    for (int i = 0; i < LONGEST_LITERAL && scanner->at + i < scanner->end && scanner->at[i] != '"'; i++)
        text[i] = scanner->at[i];
    union {
        float value;
        uint32_t bits;
    } single = {strtof(text, &end)};
    if (end == text)
        return FAULT(scanner->fault, scanner->at, "expected a floating-point number");
    scanner->at += end - text;
    *value = single.bits;
    if (bits == 16) {
        Format from = format_of(32);
        Fields fields = number_fields(single.bits, from);
        Wide significand = number_significand(fields, from);
        *value = (uint64_t)fields.negative << 15 |
                 number_round(significand, fields.exponent - from.bias - from.fraction_bits, format_of(16),
                              ROUND_TO_NEAREST);
    }
    return true;
}

static bool parse_integer_literal(Scanner *scanner, int bits, bool is_unsigned, uint64_t *value) {
    bool negative = !is_unsigned && scan_one_of(scanner, "+-") == '-';
    uint32_t magnitude = 0;
    if (!scan_number(scanner, negative ? "the magnitude" : "an integer", 0, low_bits(bits - !is_unsigned) + negative,
                     &magnitude))
        return false;
    *value = negative ? -(uint64_t)magnitude : magnitude;
    return true;
}

static bool parse_immediate(Scanner *scanner, Expression *expression, bool upper_only) {
    expression->opcode = OP_IMM;
    if (!parse_zero_flush(scanner, expression) || !scan_token_end(scanner))
        return false;
    const char *start = scanner->at;
    bool is_unsigned = scan_char(scanner, 'u');
    char type = scan_one_of(scanner, is_unsigned ? "is" : "fhis");
    if (!type || !scan_char(scanner, '"'))
        return FAULT(scanner->fault, start,
                     "expected an immediate such as f\"1.5\"; the types are f, h, i, s, ui and us");
    uint64_t value = 0;
    int bits = type_bits(type);
    if (!(type_is_float(type) ? parse_float_literal(scanner, bits, &value)
                              : parse_integer_literal(scanner, bits, is_unsigned, &value)))
        return false;
    expression->immediate = in_all_elements(value, bits) & ~low_bits(upper_only ? 32 : 0);
    return scan_char(scanner, '"') || FAULT(scanner->fault, scanner->at, "expected '\"' after the number");
}

static bool parse_l1bm_reduction(Scanner *scanner, Expression *expression) {
    expression->opcode = scan_char(scanner, '4') ? OP_L1BMM4 : OP_L1BMM;
    if (!scan_reducer(scanner, &expression->type, &expression->reducer))
        return reject_opcode(scanner, expression);
    expression->narrows = expression->type == 'f' && scan_char(scanner, 'r');
    return true;
}

static bool parse_l1bm(Scanner *scanner, Expression *expression) {
    expression->unit = UNIT_L1BM_DOWN;
    expression->input_count = 1;
    if (scan_char(scanner, 'r'))
        return parse_l1bm_reduction(scanner, expression);
    if (scan_word(scanner, "p")) {
        expression->opcode = OP_L1BMP;
    } else if (scan_word(scanner, "d")) {
        expression->opcode = OP_L1BMD;
        char sign = scan_one_of(scanner, "+-");
        if (sign && !scan_index(scanner, "a rotation", L1B_MABS, &expression->rotation))
            return false;
        if (sign == '-')
            expression->rotation = (L1B_MABS - expression->rotation) % L1B_MABS;
    } else {
        bool in_fours = scan_word(scanner, "m4");
        if (!in_fours && !scan_word(scanner, "m"))
            return reject_opcode(scanner, expression);
        expression->opcode = in_fours ? OP_L1BMM4 : OP_L1BMM;
        if (scan_char(scanner, '@') && !scan_index(scanner, "a MAB", in_fours ? 4 : L1B_MABS, &expression->mab))
            return false;
    }
    return parse_zero_flush(scanner, expression);
}

static unsigned l1b_set(unsigned member, unsigned free_bits) {
    unsigned set = 0;
    for (unsigned l1b = 0; l1b < L2B_L1BS; l1b++)
        set |= (unsigned)(((l1b ^ member) & ~free_bits) == 0) << l1b;
    return set;
}

/* After the `@`: `3`, `0/6` or `[0,2,4,6]`. */
static bool parse_l1b_set(Scanner *scanner, Expression *expression) {
    const char *start = scanner->at;
    bool listed = scan_char(scanner, '[');
    int first = 0, free_bits = 0;
    if (!scan_index(scanner, "an L1B", L2B_L1BS, &first))
        return false;
    unsigned members = 1U << first;
    for (int l1b = 0; listed && scan_char(scanner, ','); members |= 1U << l1b) {
        scan_spaces(scanner);
        if (!scan_index(scanner, "an L1B", L2B_L1BS, &l1b))
            return false;
        free_bits |= l1b ^ first;
    }
    if (!listed && scan_char(scanner, '/') && !scan_index(scanner, "the free bits", L2B_L1BS, &free_bits))
        return false;
    expression->free_bits = free_bits;
    expression->l1bs = l1b_set(first, free_bits);
    if (listed && !scan_char(scanner, ']'))
        return FAULT(scanner->fault, scanner->at, "expected ',' or ']'");
    return !listed || members == expression->l1bs ||
           FAULT(scanner->fault, start, "a set of L1Bs must hold every combination of the bits in which they differ");
}

static bool parse_l2bm(Scanner *scanner, Expression *expression) {
    static const struct {
        const char *name;
        Opcode opcode;
    } plain[] = {{"d", OP_L2BMD}, {"b", OP_L2BMB}, {"b2", OP_L2BMB2}, {"i", OP_L2BMI}, {"dars", OP_L2BMDARS}};
    if (scan_word(scanner, "darw")) {
        expression->unit = UNIT_DAR_WRITE;
        return true;
    }
    expression->unit = UNIT_L2BM;
    expression->input_count = 1;
    if (scan_char(scanner, '@')) {
        int l1b = 0;
        bool parsed = scan_index(scanner, "an L1B", L2B_L1BS, &l1b);
        expression->opcode = OP_L2BM;
        expression->l1bs = 1U << l1b;
        return parsed;
    }
    if (scan_char(scanner, 'r')) {
        expression->opcode = scan_char(scanner, '2') ? OP_L2BMB2 : OP_L2BMB;
        if (!scan_reducer(scanner, &expression->type, &expression->reducer))
            return reject_opcode(scanner, expression);
        return expression->opcode == OP_L2BMB2 || !scan_char(scanner, '@') || parse_l1b_set(scanner, expression);
    }
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        if (scan_word(scanner, plain[i].name)) {
            expression->opcode = plain[i].opcode;
            return expression->opcode == OP_L2BMDARS || !scan_char(scanner, '@') || parse_l1b_set(scanner, expression);
        }
    return reject_opcode(scanner, expression);
}

static bool parse_nop(Scanner *scanner, Expression *expression, Step *step) {
    uint32_t repeats = 1;
    expression->unit = UNIT_NOP;
    if (scan_char(scanner, '/') && !scan_number(scanner, "a number of steps", 1, MAX_NOPS, &repeats))
        return false;
    step->repeats = (int)repeats;
    return true;
}

bool parse_opcode(Scanner *scanner, Expression *expression, Step *step) {
    if (scan_word(scanner, "nop"))
        return parse_nop(scanner, expression, step);
    if (scan_text(scanner, "l1bm"))
        return parse_l1bm(scanner, expression);
    if (scan_text(scanner, "l2bm"))
        return parse_l2bm(scanner, expression);
    if (scan_word(scanner, "noforward")) {
        expression->unit = UNIT_NOFORWARD;
        return true;
    }
    if (scan_word(scanner, "wait")) {
        expression->unit = UNIT_WAIT;
        return scan_token_end(scanner) && scan_tag(scanner, &step->wait_tag);
    }
    expression->unit = UNIT_ALU;
    if (scan_word(scanner, "imm"))
        return parse_immediate(scanner, expression, false);
    if (scan_word(scanner, "immu"))
        return parse_immediate(scanner, expression, true);
    if (scan_word(scanner, "zero"))
        expression->opcode = OP_ZERO;
    else if (scan_word(scanner, "msl"))
        expression->opcode = OP_MSL;
    else if (scan_word(scanner, "msr"))
        expression->opcode = OP_MSR;
    else
        return parse_typed(scanner, expression);
    expression->input_count = expression->opcode != OP_ZERO;
    return parse_zero_flush(scanner, expression);
}
