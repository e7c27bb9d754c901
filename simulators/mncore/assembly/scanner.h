/* Reads the small parts of a line. A function that fails has set the fault. */
#ifndef ACCC_SIMULATORS_MNCORE_ASSEMBLY_SCANNER_H
#define ACCC_SIMULATORS_MNCORE_ASSEMBLY_SCANNER_H

#include "simulators/mncore/assembly/fault.h"
#include "simulators/mncore/assembly/statement.h"

typedef struct Scanner {
    const char *at, *end;
    const Shape *shape;
    Fault *fault;
} Scanner;

/* Gives 0 at the end of the line. */
static inline char scan_peek(const Scanner *scanner) {
    return scanner->at < scanner->end ? *scanner->at : '\0';
}

static inline bool scan_char(Scanner *scanner, char wanted) {
    if (scan_peek(scanner) != wanted)
        return false;
    scanner->at++;
    return true;
}

/* Skips `wanted` if the text goes on with it. */
static inline bool scan_text(Scanner *scanner, const char *wanted) {
    const char *at = scanner->at;
    for (; *wanted; wanted++, at++)
        if (at == scanner->end || *at != *wanted)
            return false;
    scanner->at = at;
    return true;
}

static inline bool scan_at_digit(const Scanner *scanner) {
    return scan_peek(scanner) >= '0' && scan_peek(scanner) <= '9';
}

/* Like scan_text, unless a letter or digit follows. */
bool scan_word(Scanner *scanner, const char *wanted);
bool scan_at_word_end(const Scanner *scanner);

/* Skips and returns the next character if it is one of `choices`, and otherwise returns 0. */
char scan_one_of(Scanner *scanner, const char *choices);

void scan_spaces(Scanner *scanner);

/* Skips spaces, and tells whether the line ends there or a `;` follows. */
bool scan_at_expression_end(Scanner *scanner);

/* These check that a token, or the line, ends here, and skip the spaces that follow. */
bool scan_token_end(Scanner *scanner);
bool scan_line_end(Scanner *scanner);

/* Fails with "WHAT 'the token at `start`'". */
bool scan_reject(Scanner *scanner, const char *start, const char *what);

/* Reads as many digits as there are, up to `most`, and returns their number. A value too large becomes UINT64_MAX. */
int scan_digits(Scanner *scanner, int base, int most, uint64_t *value);

/* `what` names the number in messages. A number may start with 0x, 0o or 0b; an index is decimal. */
bool scan_number(Scanner *scanner, const char *what, uint32_t least, uint32_t most, uint32_t *value);
bool scan_index(Scanner *scanner, const char *what, int count, int *value);

/* `i05` */
bool scan_tag(Scanner *scanner, int *tag);

/* `dfadd`. Sets no fault. */
bool scan_reducer(Scanner *scanner, char *type, Reducer *reducer);

#endif
