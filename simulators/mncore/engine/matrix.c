/* The matrix registers. Each of a register's 16 lines has a long word from every PE of the MAB. A matrix of singles
 * uses every second line, and one of doubles every fourth. */
#include "simulators/mncore/engine/units.h"
#include "simulators/mncore/numbers.h"

static int elements_in_pe(char type) {
    return 64 / type_bits(type);
}

static int order_of(char type) {
    return MAB_PES * elements_in_pe(type);
}

static Row **matrix_row(Engine *engine, const Operand *matrix, char type, int row) {
    int order = order_of(type);
    return &engine->pes.matrices[matrix->place == PLACE_MATRIX_Y][row % order * (MATRIX_ROWS / order)];
}

int matrix_list_rows(Engine *engine, const Expression *expression, Row *rows[]) {
    for (int row = 0; row < order_of(expression->type); row++)
        rows[row] = *matrix_row(engine, &expression->operands[0], expression->type, row);
    return order_of(expression->type);
}

/* The row or column of the cycle's high long word. */
static int first_of_cycle(const Operand *matrix, int cycle) {
    return matrix->address[0] + cycle * matrix->words / 2;
}

void matrix_write(Engine *engine, const Expression *expression, const Bus values[CYCLES]) {
    const Operand *matrix = &expression->operands[1];
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        int row = first_of_cycle(matrix, cycle);
        row_store(&engine->rows, matrix_row(engine, matrix, expression->type, row), values[cycle].high);
        if (matrix->words == 4)
            row_store(&engine->rows, matrix_row(engine, matrix, expression->type, row + 1), values[cycle].low);
    }
}

typedef struct Column {
    char type;
    int number;
} Column;

static void read_column(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    const Column *column = context;
    int bits = type_bits(column->type), in_pe = elements_in_pe(column->type);
    int owner = column->number / in_pe, element = column->number % in_pe;
    for (int lane = 0; lane < L1B_PES; lane++) {
        int pe = lane % MAB_PES;
        uint64_t long_word = 0;
        for (int i = 0; i < in_pe; i++)
            long_word |= as_element(element_of(in[pe * in_pe + i][lane - pe + owner], element, bits), i, bits);
        out[0][lane] = long_word;
    }
}

void matrix_read(Engine *engine, const Expression *expression, Bus values[CYCLES]) {
    const Operand *matrix = &expression->operands[0];
    Row *rows[MATRIX_ROWS];
    int order = matrix_list_rows(engine, expression, rows);
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        Row *columns[2] = {NULL};
        for (int i = 0; i < matrix->words / 2; i++) {
            Column column = {expression->type, (first_of_cycle(matrix, cycle) + i) % order};
            columns[i] = row_map(&engine->rows, read_column, &column, rows, order);
        }
        values[cycle] = (Bus){columns[0], columns[1]};
    }
}
