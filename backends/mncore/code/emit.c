/* Sends compiled code to the stream. */
#include "backends/mncore/code/code.h"
#include "backends/mncore/code/evaluate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 512,
    UNIFORM_DELAY = 2, /* The steps between writing a single long word and reading it in every cycle. */
};

static MnCell value_of(const PeNode *node, const MnCell *earlier, const MnCell *invariants) {
    if (node->opcode == OP_CONSTANT || node->opcode == OP_INVARIANT)
        return node->opcode == OP_CONSTANT ? node->cell : invariants[node->cell];
    MnCell inputs[PE_MAX_INPUTS];
    for (int which = 0; which < PE_MAX_INPUTS; which++) {
        PeRef input = node->inputs[which];
        inputs[which] = input < 0 ? earlier[-input] ^ PE_SIGN_BIT : earlier[input];
    }
    return node->mask && !earlier[node->mask] ? 0 : pe_evaluate(node->opcode, inputs);
}

static void set_registers(MnStream *stream, const PeUniform *uniform, const char *opcode, uint32_t word,
                          bool only_low) {
    char line[LONGEST_LINE];
    int length = snprintf(line, sizeof line, "%s ui\"0x%x\"", opcode, word);
    for (int i = 0; i < PE_MOST_REGISTERS && uniform->registers[i].letter; i++)
        length += snprintf(line + length, sizeof line - (size_t)length, " $%s%c%d", only_low ? "" : "l",
                           uniform->registers[i].letter, uniform->registers[i].word + only_low);
    mn_stream_line(stream, 1, line, (size_t)length);
}

static void set_uniform(MnStream *stream, const PeUniform *uniform, MnCell cell) {
    uint32_t high = (uint32_t)(cell >> PE_WORD_BITS), low = (uint32_t)cell;
    set_registers(stream, uniform, high == low ? "imm" : "immu", high, false);
    if (low && low != high)
        set_registers(stream, uniform, "imm", low, true);
}

void mn_code_begin(const MnCode *code, MnStream *stream, const MnCell *invariants) {
    MnCell *cells = mn_allocate((size_t)code->uniforms.count, sizeof *cells);
    for (int number = 1; number < code->uniforms.count; number++) {
        const PeUniform *uniform = &code->uniforms.items[number];
        cells[number] = value_of(&uniform->node, cells, invariants);
        if (uniform->registers[0].letter)
            set_uniform(stream, uniform, cells[number]);
    }
    free(cells);
    /* The lines above read nothing, so they count towards settling. */
    if (code->uniforms.count > 1)
        mn_stream_idle(stream, UNIFORM_DELAY);
    else
        mn_stream_settle(stream);
}

/* As words. An indexed operand may start outside its LM, and addresses wrap. */
static char *put_long_words(char *end, int long_words) {
    unsigned words = 2 * ((unsigned)long_words % MN_LM_SIZE);
    for (unsigned unit = 1000; unit > 1; unit /= 10)
        if (words >= unit)
            *end++ = (char)('0' + words / unit % 10);
    *end++ = (char)('0' + words % 10);
    return end;
}

static char *put_addresses(char *end, const int *of_cycle) {
    int stride = of_cycle[1] - of_cycle[0];
    if (stride < 0 || of_cycle[2] != of_cycle[1] + stride || of_cycle[3] != of_cycle[2] + stride) {
        for (int cycle = 0; cycle < MN_CYCLES; cycle++) {
            *end++ = cycle ? ',' : '[';
            end = put_long_words(end, of_cycle[cycle]);
        }
        *end++ = ']';
        return end;
    }
    end = put_long_words(end, of_cycle[0]);
    if (stride > 0)
        *end++ = 'v';
    return stride > 1 ? put_long_words(end, stride) : end;
}

void mn_code_emit(const MnCode *code, MnStream *stream, const MnAddresses *operands) {
    char line[LONGEST_LINE], *end = line;
    LIST_FOR (piece, code->pieces) {
        end = mempcpy(end, piece.text, (size_t)piece.length);
        if (piece.operand != PE_END_OF_LINE) {
            end = put_addresses(end, operands[piece.operand].of_cycle);
        } else {
            mn_stream_line(stream, 1, line, (size_t)(end - line));
            end = line;
        }
    }
}

MnCodeCost mn_code_cost(const MnCode *code) {
    return code->cost;
}
