/* What each unit does in a step. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_UNITS_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_UNITS_H

#include "simulators/mncore/engine/state.h"

/* `inputs` has a bus for each input operand, with its options applied. */
Result alu_compute(Engine *engine, const Expression *expression, const Bus inputs[]);
Result mau_compute(Engine *engine, const Expression *expression, const Bus inputs[]);

/* `mfma` and `mmul`. A result that the expression narrows is rounded to odd, for the caller to finish. */
Bus matrix_product(Engine *engine, const Expression *expression, Bus vector, Bus addend);
/* Those of the first operand. Returns their number. */
int matrix_list_rows(Engine *engine, const Expression *expression, Row *rows[]);
void matrix_read(Engine *engine, const Expression *expression, Bus values[CYCLES]);
void matrix_write(Engine *engine, const Expression *expression, const Bus values[CYCLES]);

void l1bm_read(Engine *engine, const Expression *transfer, Bus values[CYCLES]);
void l1bm_write(Engine *engine, const Expression *transfer, const Bus values[CYCLES], bool fills_turnaround);

void l2bm_transfer(Engine *engine, const Expression *transfer);
void dar_write(Engine *engine);

#endif
