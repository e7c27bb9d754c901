/* Straight-line code for the PEs: a graph of operations on cells, compiled once and then sent any number of times with
 * other addresses. Each value is four cells in every PE, one for each cycle of a step. Between blocks, values live in
 * LM.
 *
 * Building shares equal operations. Compiling selects instructions, folds constants, drops what no store needs,
 * schedules the rest and assigns values to GRF, LM and T. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_BLOCK_H
#define ACCC_BACKENDS_MNCORE_CODE_BLOCK_H

#include "backends/mncore/cell.h"
#include "backends/mncore/stream.h"
#include "translator/ir/ir.h"

typedef struct MnBlock MnBlock;
typedef struct MnCode MnCode;
typedef struct MnCodeCache MnCodeCache;

typedef int MnValue;
enum { MN_NO_VALUE = 0 };

/* Four cells of LM. Accesses to one area keep their order if either is a store; different areas never overlap. */
typedef struct MnPlace {
    int operand; /* Its MnAddresses in mn_code_emit. */
    MnBank bank;
    int area;
} MnPlace;

typedef struct MnAddresses {
    int of_cycle[MN_CYCLES];
} MnAddresses;

/* If it `contracts`, a * b + c and 1 / sqrt(x) are rounded only once. */
MnBlock *mn_block_new(Arena *arena, bool contracts);

MnValue mn_constant(MnBlock *block, IrTypeKind type, MnCell cell);
/* The same in all lanes, and given to mn_code_begin. */
MnValue mn_invariant(MnBlock *block, IrTypeKind type, int number);

/* Takes what MN_OPERATION does, but for IR_MATH. `type` is the result's. Nothing traps, whatever the operands. */
MnValue mn_operate(MnBlock *block, IrExprKind operation, IrTypeKind type, const MnValue *operands, int count);
/* `function` is as in IR_MATH or IR_BUILTIN, or "min" or "max" for any type. */
MnValue mn_math(MnBlock *block, const char *function, IrTypeKind type, const MnValue *operands, int count);
bool mn_has_math(const char *function);

/* With an `index`, an integer that is added to each cell's address, the bank must be LM0. */
MnValue mn_load(MnBlock *block, IrTypeKind type, MnPlace place, MnValue index);
/* `condition` and `index` may be MN_NO_VALUE. */
void mn_store(MnBlock *block, MnPlace place, MnValue index, MnValue value, MnValue condition);

MnCodeCache *mn_code_cache_new(void);
void mn_code_cache_free(MnCodeCache *cache);

/* Equal blocks share their code, which lives as long as the cache. Annealing takes time, so it is for code that
 * repeats. Returns NULL if more values are alive at once than a PE has room for. */
const MnCode *mn_block_compile(MnCodeCache *cache, const MnBlock *block, bool anneals);

/* Settles the stream and puts constants and invariants in registers. They last while only this code is emitted. */
void mn_code_begin(const MnCode *code, MnStream *stream, const MnCell *invariants);
/* One repetition may follow another at once, and sees all its stores. */
void mn_code_emit(const MnCode *code, MnStream *stream, const MnAddresses *operands);

/* Of one repetition. */
typedef struct MnCodeCost {
    int steps, mau_steps;
} MnCodeCost;

MnCodeCost mn_code_cost(const MnCode *code);

#endif
