/* From text to statements. A parsed statement is right in itself; checks/ has the rules between its expressions, and
 * between statements. */
#ifndef ACCC_SIMULATORS_MNCORE_ASSEMBLY_PARSE_H
#define ACCC_SIMULATORS_MNCORE_ASSEMBLY_PARSE_H

#include "simulators/mncore/assembly/scanner.h"

bool parse_statement(const SourceLine *line, const Shape *shape, Statement *statement, Fault *fault);

/* Reads one long word of the payload of `d set`. */
bool parse_payload_word(Scanner *scanner, uint64_t *value);

/* The rest is shared by the parser's files. */

/* `$lm8`: the place, the width and one address. */
bool parse_location(Scanner *scanner, Operand *operand);
/* A whole operand, with the spaces after it. */
bool parse_operand(Scanner *scanner, Operand *operand);
/* What follows the `/` of a mask. */
bool parse_mask(Scanner *scanner, Mask *mask);

/* An opcode with its options. The unit of an L1BM transfer depends on the operands, and is set with them. */
bool parse_opcode(Scanner *scanner, Expression *expression, Step *step);
/* Checks that the operands suit the opcode. */
bool parse_check_operands(Scanner *scanner, Expression *expression);

/* These start after the statement's first letters: `mv`, `d` and `r`. */
bool parse_move(Scanner *scanner, Move *move);
bool parse_debug(Scanner *scanner, Statement *statement);
bool parse_dram_fill(Scanner *scanner, Debug *debug);

#endif
