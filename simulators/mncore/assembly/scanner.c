#include "simulators/mncore/assembly/scanner.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { LONGEST_QUOTE = 40, NOT_A_DIGIT = 99 };

static int digit_value(char byte) {
    if (byte >= '0' && byte <= '9')
        return byte - '0';
    if (byte >= 'a' && byte <= 'z')
        return byte - 'a' + 10;
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 10 : NOT_A_DIGIT;
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

bool scan_at_word_end(const Scanner *scanner) {
    return digit_value(scan_peek(scanner)) == NOT_A_DIGIT;
}

bool scan_word(Scanner *scanner, const char *wanted) {
    const char *start = scanner->at;
    if (scan_text(scanner, wanted) && scan_at_word_end(scanner))
        return true;
    scanner->at = start;
    return false;
}

char scan_one_of(Scanner *scanner, const char *choices) {
    for (; *choices; choices++)
        if (scan_char(scanner, *choices))
            return *choices;
    return 0;
}

void scan_spaces(Scanner *scanner) {
    while (is_space(scan_peek(scanner)))
        scanner->at++;
}

bool scan_at_expression_end(Scanner *scanner) {
    scan_spaces(scanner);
    return scanner->at == scanner->end || *scanner->at == ';';
}

bool scan_token_end(Scanner *scanner) {
    const char *start = scanner->at;
    return scan_at_expression_end(scanner) || scanner->at > start || scan_reject(scanner, start, "unexpected");
}

bool scan_line_end(Scanner *scanner) {
    if (!scan_at_expression_end(scanner))
        return scan_reject(scanner, scanner->at, "unexpected");
    return scanner->at == scanner->end || FAULT(scanner->fault, scanner->at, "this statement needs a line of its own");
}

bool scan_reject(Scanner *scanner, const char *start, const char *what) {
    int length = 0;
    while (length < LONGEST_QUOTE && start + length < scanner->end && !is_space(start[length]) && start[length] != ';')
        length++;
    return FAULT(scanner->fault, start, "%s '%.*s'", what, length, start);
}

int scan_digits(Scanner *scanner, int base, int most, uint64_t *value) {
    int count = 0;
    for (*value = 0; count < most && digit_value(scan_peek(scanner)) < base; count++) {
        int digit = digit_value(*scanner->at++);
        if (__builtin_mul_overflow(*value, base, value) || __builtin_add_overflow(*value, digit, value))
            *value = UINT64_MAX;
    }
    return count;
}

static bool scan_in_range(Scanner *scanner, int base, const char *what, uint32_t least, uint32_t most,
                          uint32_t *value) {
    const char *start = scanner->at;
    uint64_t number;
    if (!scan_digits(scanner, base, INT_MAX, &number))
        return FAULT(scanner->fault, start, "expected %s", what);
    if (number < least || number > most)
        return FAULT(scanner->fault, start, "%s must be from %" PRIu32 " to %" PRIu32, what, least, most);
    *value = (uint32_t)number;
    return true;
}

bool scan_number(Scanner *scanner, const char *what, uint32_t least, uint32_t most, uint32_t *value) {
    int base = scan_text(scanner, "0x") ? 16 : scan_text(scanner, "0o") ? 8 : scan_text(scanner, "0b") ? 2 : 10;
    return scan_in_range(scanner, base, what, least, most, value);
}

bool scan_index(Scanner *scanner, const char *what, int count, int *value) {
    uint32_t number = 0;
    if (!scan_in_range(scanner, 10, what, 0, count - 1, &number))
        return false;
    *value = (int)number;
    return true;
}

bool scan_tag(Scanner *scanner, int *tag) {
    const char *start = scanner->at;
    uint64_t value;
    if (!scan_char(scanner, 'i') || scan_digits(scanner, 16, 2, &value) != 2 || value == 0 || value >= TAGS)
        return FAULT(scanner->fault, start, "expected a tag, from i01 to i%02x", TAGS - 1);
    *tag = (int)value;
    return true;
}

bool scan_reducer(Scanner *scanner, char *type, Reducer *reducer) {
    static const char *const names[] = {
        [REDUCE_FADD] = "fadd", [REDUCE_MAX] = "max", [REDUCE_MIN] = "min", [REDUCE_IADD] = "iadd",
        [REDUCE_BAND] = "band", [REDUCE_BOR] = "bor", [REDUCE_AND] = "and", [REDUCE_OR] = "or"};
    *type = scan_one_of(scanner, "dfhlis");
    for (*reducer = REDUCE_FADD; *type && *reducer <= REDUCE_OR; ++*reducer)
        if (type_is_float(*type) == (*reducer <= REDUCE_MIN) && scan_text(scanner, names[*reducer]))
            return true;
    return false;
}
