/* `d get`, `d set` and `r`. */
#include "simulators/mncore/assembly/parse.h"
#include "simulators/mncore/numbers.h"

enum { SETTABLE = PE_MEMORIES | ONLY(L1BM) | ONLY(L2BM) | ONLY(PDM) | ONLY(DRAM) };

bool parse_payload_word(Scanner *scanner, uint64_t *value) {
    const char *start = scanner->at;
    char letter = scan_one_of(scanner, "lsh");
    if (!letter)
        return scan_digits(scanner, 16, 16, value) == 16 ||
               FAULT(scanner->fault, start,
                     "expected a long word: 16 hex digits, or a form like l1f, s1_2 or h1_2_3_4");
    int bits = letter == 'l' ? 64 : letter == 's' ? 32 : 16;
    *value = 0;
    for (int i = 0; i < 64 / bits; i++) {
        uint64_t element;
        if (i > 0 && !scan_char(scanner, '_'))
            return FAULT(scanner->fault, scanner->at, "expected '_' and another number");
        const char *digits = scanner->at;
        int count = scan_digits(scanner, 16, bits / 4 + 1, &element);
        if (count == 0 || count > bits / 4)
            return FAULT(scanner->fault, digits, "expected 1 to %d hex digits", bits / 4);
        *value |= as_element(element, i, bits);
    }
    return true;
}

static bool parse_payload(Scanner *scanner, Debug *debug) {
    uint64_t wanted = (uint64_t)debug->count * (debug->memory.words == 4 ? 2 : 1), value;
    debug->payload = scanner->at;
    debug->end = scanner->end;
    for (uint64_t i = 0; i < wanted; i++) {
        if (scan_at_expression_end(scanner))
            return FAULT(scanner->fault, scanner->at, "the payload has %llu of its %llu long words",
                         (unsigned long long)i, (unsigned long long)wanted);
        if (!parse_payload_word(scanner, &value))
            return false;
    }
    return scan_at_expression_end(scanner) ? scan_line_end(scanner)
                                           : FAULT(scanner->fault, scanner->at, "the payload is longer than its count");
}

/* `n0c1b7m15p3` */
static bool parse_selection(Scanner *scanner, Debug *debug) {
    static const char *const names[LEVEL_COUNT] = {"a group", "an L2B", "an L1B", "a MAB", "a PE"};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        debug->selected[level] = UNSPECIFIED;
        if (scan_char(scanner, LEVEL_LETTERS[level]) &&
            !scan_index(scanner, names[level], level_size(level, scanner->shape), &debug->selected[level]))
            return false;
    }
    debug->memory_end = scanner->at;
    return scan_token_end(scanner);
}

static uint32_t most_accesses(const Operand *memory) {
    if (memory->place == PLACE_T)
        return CYCLES;
    if (memory->place == PLACE_MASK)
        return FIRST_FIXED_MASK - memory->address[0];
    return place_size(memory->place) / (place_in(memory->place, PE_MEMORIES) ? memory->words : memory->words / 2);
}

bool parse_debug(Scanner *scanner, Statement *statement) {
    Debug *debug = &statement->debug;
    Operand *memory = &debug->memory;
    scan_spaces(scanner);
    bool gets = scan_text(scanner, "get");
    if (!gets && !scan_text(scanner, "set"))
        return FAULT(scanner->fault, scanner->at, "expected 'get' or 'set'");
    statement->kind = gets ? STATEMENT_GET : STATEMENT_SET;
    debug->type = scan_one_of(scanner, gets ? "dfh" : "");
    if (!scan_token_end(scanner) || !parse_location(scanner, memory))
        return false;
    if (!place_in(memory->place, SETTABLE | (gets ? ONLY(MASK) : 0)) || memory->indexed)
        return scan_reject(scanner, memory->at, "this statement cannot reach");
    if (place_in(memory->place, ONLY(T) | ONLY(MASK)) && memory->words == 1)
        memory->words = 2;
    if (gets && memory->words == 1 && type_bits(debug->type) == 64)
        return FAULT(scanner->fault, memory->at, "a single word needs getf or geth");
    if (!parse_selection(scanner, debug) || !scan_number(scanner, "a count", 1, most_accesses(memory), &debug->count))
        return false;
    return gets ? scan_line_end(scanner) : scan_token_end(scanner) && parse_payload(scanner, debug);
}

static bool parse_hex_field(Scanner *scanner, const char *what, int digits, uint32_t limit, uint32_t *field) {
    const char *start = scanner->at;
    uint64_t value;
    if (scan_digits(scanner, 16, digits, &value) != digits || value >= limit)
        return FAULT(scanner->fault, start, "expected %s of %d hex digits, below %x", what, digits, limit);
    *field = (uint32_t)value;
    return scan_token_end(scanner);
}

bool parse_dram_fill(Scanner *scanner, Debug *debug) {
    *debug = (Debug){.memory = {.at = scanner->at, .place = PLACE_DRAM, .words = 2}};
    return scan_token_end(scanner) && scan_index(scanner, "a group", GROUPS, &debug->selected[LEVEL_GROUP]) &&
           scan_token_end(scanner) &&
           parse_hex_field(scanner, "an address", 9, DRAM_LONG_WORDS, &debug->memory.address[0]) &&
           parse_hex_field(scanner, "a count", 3, 0x1000, &debug->count) && parse_payload(scanner, debug);
}
