/* Random blocks, each sent three times in a row, leave in LM what the host works out. The simulator checks the hazards.
 * Arguments give the first seed and the last. */
#include "check.h"
#include "reference.h"
#include "rig.h"

#include <string.h>

enum {
    AREA_SIZE = 4 * MN_CYCLES,
    PLACES_PER_AREA = 3,
    REPETITIONS = 3,
    MOST_STATEMENTS = 2048,
    INVARIANT_COUNT = 4,
    /* Reals hold integers of at most so many bits, so that nothing is rounded. */
    REAL_BITS = 22,
    STORED_REAL_BITS = 8,
};

static const IrTypeKind area_types[] = {IR_I64, IR_I32, IR_F64, IR_F64, IR_F32, IR_U32, IR_BOOL, IR_I64};
enum { AREA_COUNT = COUNT_OF(area_types), PLACE_COUNT = AREA_COUNT * PLACES_PER_AREA };

typedef enum Action { CONSTANT, OPERATE, LOAD, STORE } Action;

/* Operands are earlier statements, or 0. Those of an access are its index, value and condition. */
typedef struct Statement {
    Action action;
    IrExprKind operation;
    IrTypeKind type;
    int operands[IR_MAX_OPERANDS];
    int place, bits;
    MnCell constant;
    MnValue value;
} Statement;

typedef struct Trial {
    Rig *rig;
    MnBlock *block;
    Statement statements[MOST_STATEMENTS];
    int count;
    int reach; /* How far back operands lie, which sets how many values are alive. */
    MnBank banks[AREA_COUNT];
    MnCell invariants[INVARIANT_COUNT];
    MnCell memory[AREA_COUNT * AREA_SIZE][RIG_PES];
} Trial;

static int below(const Trial *trial, int bound) {
    return rig_random_below(trial->rig, bound);
}

static MnCell random_cell(const Trial *trial, IrTypeKind type) {
    return is_real(type) ? mn_cell_of_real(type, below(trial, 200) - 100) : rig_random_cell(trial->rig, type);
}

static int add(Trial *trial, Statement statement) {
    CHECK(trial->count < MOST_STATEMENTS);
    trial->statements[trial->count] = statement;
    return trial->count++;
}

static int constant(Trial *trial, IrTypeKind type, MnCell cell) {
    MnValue value = mn_constant(trial->block, type, cell);
    return add(trial, (Statement){CONSTANT, .type = type, .bits = STORED_REAL_BITS, .constant = cell, .value = value});
}

static int operate(Trial *trial, IrExprKind operation, IrTypeKind type, int x, int y, int z) {
    const Statement *all = trial->statements;
    MnValue values[] = {all[x].value, all[y].value, all[z].value};
    int larger = all[y].bits > all[z].bits ? all[y].bits : all[z].bits;
    int bits = operation == IR_MULTIPLY ? all[x].bits + all[y].bits : (all[x].bits > larger ? all[x].bits : larger) + 1;
    MnValue value = mn_operate(trial->block, operation, type, values, z ? 3 : y ? 2 : 1);
    return add(
        trial,
        (Statement){
            OPERATE, operation, type, {x, y, z}, .bits = is_real(type) ? bits : STORED_REAL_BITS, .value = value});
}

static int convert(Trial *trial, IrTypeKind type, int x) {
    IrTypeKind from = trial->statements[x].type;
    if (from == type)
        return x;
    if (is_real(from) != is_real(type) && from != IR_BOOL && type != IR_BOOL)
        x = operate(trial, IR_CONVERT, IR_I8, is_real(from) ? operate(trial, IR_CONVERT, IR_I32, x, 0, 0) : x, 0, 0);
    return operate(trial, IR_CONVERT, type, x, 0, 0);
}

static int shortened(Trial *trial, int x, int bits) {
    const Statement *statement = &trial->statements[x];
    return statement->bits <= bits + 1 ? x : convert(trial, statement->type, convert(trial, IR_I64, x));
}

static int operand(Trial *trial, IrTypeKind type) {
    int chosen = 0;
    for (int tries = 0; tries < 4 && trial->statements[chosen].type != type; tries++) {
        int candidate = trial->count - 1 - below(trial, trial->reach < trial->count ? trial->reach : trial->count);
        chosen = trial->statements[candidate].action == STORE ? chosen : candidate;
    }
    if (!chosen || below(trial, 10) == 0)
        return constant(trial, type, random_cell(trial, type));
    return shortened(trial, convert(trial, type, chosen), REAL_BITS / 2 - 1);
}

static void add_access(Trial *trial, Action action) {
    Statement access = {action, .place = below(trial, PLACE_COUNT), .bits = STORED_REAL_BITS + 1};
    int area = access.place / PLACES_PER_AREA;
    access.type = area_types[area];
    /* Each cycle stays within cells of its own. */
    if (trial->banks[area] == MN_LM0 && below(trial, 8) == 0)
        access.operands[0] = operate(trial, IR_BIT_AND, IR_I64, operand(trial, IR_I64), constant(trial, IR_I64, 1), 0);
    if (action == STORE) {
        access.operands[1] = shortened(trial, operand(trial, access.type), STORED_REAL_BITS);
        access.operands[2] = below(trial, 3) ? 0 : operand(trial, IR_BOOL);
    }
    const Statement *all = trial->statements;
    MnPlace place = {access.place, trial->banks[area], area};
    MnValue index = all[access.operands[0]].value;
    if (action == STORE)
        mn_store(trial->block, place, index, all[access.operands[1]].value, all[access.operands[2]].value);
    else
        access.value = mn_load(trial->block, access.type, place, index);
    add(trial, access);
}

static void add_operation(Trial *trial) {
    static const IrExprKind operators[] = {IR_ADD, IR_SUBTRACT, IR_MULTIPLY, IR_BIT_AND, IR_BIT_OR, IR_BIT_XOR};
    IrTypeKind type = area_types[below(trial, AREA_COUNT)];
    int x = operand(trial, type), y = operand(trial, type), kind = below(trial, 8);
    if (type == IR_BOOL)
        operate(trial, kind % 2 ? IR_AND : IR_OR, type, kind < 4 ? operate(trial, IR_NOT, type, x, 0, 0) : x, y, 0);
    else if (kind == 0)
        operate(trial, IR_SELECT, type, operand(trial, IR_BOOL), x, y);
    else if (kind == 1)
        operate(trial, (IrExprKind)(IR_EQUAL + below(trial, IR_GREATER_EQUAL - IR_EQUAL + 1)), IR_BOOL, x, y, 0);
    else if (kind == 2)
        operate(trial, IR_SUBTRACT, type, operand(trial, type), operate(trial, IR_MULTIPLY, type, x, y, 0), 0);
    else if (kind == 3)
        operate(trial, IR_NEGATE, type, x, 0, 0);
    else
        operate(trial, operators[below(trial, is_real(type) ? 3 : COUNT_OF(operators))], type, x, y, 0);
}

/* More conditions at once than there are mask registers. */
static void add_many_conditions(Trial *trial) {
    enum { CONDITIONS = 24 };
    int conditions[CONDITIONS], chosen = operand(trial, IR_I64);
    for (int i = 0; i < CONDITIONS; i++)
        conditions[i] = operate(trial, IR_LESS, IR_BOOL, operand(trial, IR_I64), operand(trial, IR_I64), 0);
    for (int i = CONDITIONS - 1; i >= 0; i--)
        chosen =
            operate(trial, IR_SELECT, IR_I64, conditions[i], operate(trial, IR_NEGATE, IR_I64, chosen, 0, 0), chosen);
    mn_store(trial->block, (MnPlace){0, trial->banks[0], 0}, MN_NO_VALUE, trial->statements[chosen].value, MN_NO_VALUE);
    add(trial, (Statement){STORE, .type = IR_I64, .operands = {0, chosen}});
}

static void build(Trial *trial) {
    int size = 10 << below(trial, 8);
    trial->block = mn_block_new(&trial->rig->arena, below(trial, 4));
    trial->reach = 4 << below(trial, 6);
    add(trial, (Statement){.type = IR_VOID});
    for (int area = 0; area < AREA_COUNT; area++)
        trial->banks[area] = (MnBank)below(trial, MN_BANK_COUNT);
    for (int number = 0; number < INVARIANT_COUNT; number++) {
        IrTypeKind type = area_types[below(trial, AREA_COUNT)];
        trial->invariants[number] = random_cell(trial, type);
        int statement = constant(trial, type, trial->invariants[number]);
        trial->statements[statement].value = mn_invariant(trial->block, type, number);
    }
    while (trial->count < size) {
        int kind = below(trial, 400);
        if (kind == 0)
            add_many_conditions(trial);
        else if (kind < 160)
            add_access(trial, kind < 100 ? LOAD : STORE);
        else
            add_operation(trial);
    }
}

/* Places of one area overlap now and then. The cycles come in any order, and never share a cell. */
static void choose_addresses(const Trial *trial, MnAddresses *addresses) {
    enum { ROW = AREA_SIZE / MN_CYCLES };
    int turn = below(trial, 2) * below(trial, MN_CYCLES);
    for (int place = 0; place < PLACE_COUNT; place++) {
        int column = below(trial, ROW - 1);
        for (int cycle = 0; cycle < MN_CYCLES; cycle++)
            addresses[place].of_cycle[cycle] =
                place / PLACES_PER_AREA * AREA_SIZE + (cycle + turn) % MN_CYCLES * ROW + column;
    }
}

static void run_on_host(Trial *trial, const MnAddresses *addresses, int pe, int cycle) {
    MnCell cells[MOST_STATEMENTS] = {0};
    for (int number = 1; number < trial->count; number++) {
        const Statement *statement = &trial->statements[number];
        const int *from = statement->operands;
        MnCell operands[] = {cells[from[0]], cells[from[1]], cells[from[2]]};
        if (statement->action == CONSTANT) {
            cells[number] = statement->constant;
        } else if (statement->action == OPERATE) {
            CHECK(reference_operate(statement->operation, statement->type, trial->statements[from[0]].type, operands,
                                    &cells[number]));
        } else {
            MnCell *cell = &trial->memory[addresses[statement->place].of_cycle[cycle] + operands[0]][pe];
            if (statement->action == STORE && (!from[2] || operands[2]))
                *cell = operands[1];
            cells[number] = *cell;
        }
    }
}

static void fill_memory(Trial *trial) {
    for (int address = 0; address < AREA_COUNT * AREA_SIZE; address++) {
        for (int pe = 0; pe < RIG_PES; pe++)
            trial->memory[address][pe] = random_cell(trial, area_types[address / AREA_SIZE]);
        rig_write(trial->rig, trial->banks[address / AREA_SIZE], address, 1, trial->memory[address]);
    }
}

static bool memory_agrees(Trial *trial) {
    for (int area = 0; area < AREA_COUNT; area++) {
        MnCell cells[AREA_SIZE][RIG_PES];
        rig_read(trial->rig, trial->banks[area], area * AREA_SIZE, AREA_SIZE, cells[0]);
        for (int i = 0; i < AREA_SIZE; i++)
            for (int pe = 0; pe < RIG_PES; pe++)
                if (!reference_agrees(area_types[area], trial->memory[area * AREA_SIZE + i][pe], cells[i][pe]))
                    return false;
    }
    return true;
}

static bool passes(Trial *trial, bool anneals) {
    build(trial);
    const MnCode *code = mn_block_compile(trial->rig->cache, trial->block, anneals);
    CHECK(code);
    fill_memory(trial);
    mn_code_begin(code, trial->rig->stream, trial->invariants);
    for (int repetition = 0; repetition < REPETITIONS; repetition++) {
        MnAddresses addresses[PLACE_COUNT];
        choose_addresses(trial, addresses);
        mn_code_emit(code, trial->rig->stream, addresses);
        for (int lane = 0; lane < RIG_LANES; lane++)
            run_on_host(trial, addresses, lane % RIG_PES, lane / RIG_PES);
    }
    return memory_agrees(trial);
}

int main(int argc, char **argv) {
    int first = argc > 2 ? atoi(argv[1]) : 1, last = argc > 2 ? atoi(argv[2]) : 120;
    Rig *rig = rig_open();
    Trial *trial = mn_allocate(1, sizeof *trial);
    for (int seed = first; seed <= last; seed++) {
        memset(trial, 0, sizeof *trial);
        trial->rig = rig;
        rig->random = (uint64_t)seed << 32;
        if (!passes(trial, seed % 8 == 0)) {
            fprintf(stderr, "seed %d leaves the wrong values in LM\n", seed);
            exit(1);
        }
        arena_free(&rig->arena);
    }
    free(trial);
    rig_close(rig);
    return 0;
}
