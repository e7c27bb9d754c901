/* How many steps the usual loops take, and what happens when a PE's registers run short. With an argument, it prints
 * the steps of the integer operators. */
#include "check.h"
#include "rig.h"
#include "xcodeml/support/map.h"

#include <math.h>

enum { MOST_PLACES = 256 };

/* A loop's body, built as the mapper builds it: several copies in one block. */
typedef struct Body {
    MnBlock *block;
    IrTypeKind type;
    int place_count;
} Body;

static MnPlace new_place(Body *body, MnBank bank) {
    int number = body->place_count++;
    return (MnPlace){number, bank, number};
}

static MnValue load_from(Body *body, MnPlace place) {
    return mn_load(body->block, body->type, place, MN_NO_VALUE);
}

static MnValue load(Body *body, MnBank bank) {
    return load_from(body, new_place(body, bank));
}

static void store(Body *body, MnPlace place, MnValue value) {
    mn_store(body->block, place, MN_NO_VALUE, value, MN_NO_VALUE);
}

static MnValue operate(Body *body, IrExprKind operation, MnValue x, MnValue y) {
    return mn_operate(body->block, operation, body->type, (MnValue[]){x, y}, 2);
}

static MnValue plus_product(Body *body, MnValue sum, MnValue x, MnValue y) {
    return operate(body, IR_ADD, sum, operate(body, IR_MULTIPLY, x, y));
}

static MnValue number(Body *body, double value) {
    return mn_constant(body->block, body->type, mn_cell_of_real(body->type, value));
}

static MnValue invariant(Body *body, int which) {
    return mn_invariant(body->block, body->type, which);
}

static void build_stencil(Body *body, int copies) {
    for (int copy = 0; copy < copies; copy++) {
        MnValue sum = load(body, MN_LM0);
        for (int neighbour = 1; neighbour < 6; neighbour++)
            sum = operate(body, IR_ADD, sum, load(body, MN_LM0));
        sum = operate(body, IR_MULTIPLY, invariant(body, 0), sum);
        sum = plus_product(body, sum, invariant(body, 1), load(body, MN_LM1));
        store(body, new_place(body, MN_LM1), sum);
    }
}

static void build_nbody(Body *body, int copies) {
    MnPlace sums[3];
    MnValue own[3], pulls[3];
    for (int axis = 0; axis < 3; axis++) {
        own[axis] = load(body, MN_LM1);
        sums[axis] = new_place(body, MN_LM1);
        pulls[axis] = load_from(body, sums[axis]);
    }
    for (int copy = 0; copy < copies; copy++) {
        MnValue gaps[3], square = number(body, 0.01);
        for (int axis = 0; axis < 3; axis++) {
            gaps[axis] = operate(body, IR_SUBTRACT, load(body, MN_LM0), own[axis]);
            square = plus_product(body, square, gaps[axis], gaps[axis]);
        }
        MnValue inverse =
            operate(body, IR_DIVIDE, number(body, 1), mn_math(body->block, "sqrt", body->type, &square, 1));
        MnValue strength = load(body, MN_LM0);
        for (int power = 0; power < 3; power++)
            strength = operate(body, IR_MULTIPLY, strength, inverse);
        for (int axis = 0; axis < 3; axis++)
            pulls[axis] = plus_product(body, pulls[axis], strength, gaps[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        store(body, sums[axis], pulls[axis]);
}

static void build_himeno(Body *body, int copies) {
    for (int copy = 0; copy < copies; copy++) {
        MnValue sum = operate(body, IR_MULTIPLY, load(body, MN_LM1), load(body, MN_LM0));
        for (int term = 1; term < 9; term++) {
            MnValue pressure = load(body, MN_LM0);
            for (int corner = 1; term / 3 == 1 && corner < 4; corner++)
                pressure = operate(body, corner < 3 ? IR_SUBTRACT : IR_ADD, pressure, load(body, MN_LM0));
            sum = plus_product(body, sum, load(body, MN_LM1), pressure);
        }
        MnValue centre = load(body, MN_LM0);
        sum = operate(body, IR_ADD, sum, load(body, MN_LM1));
        sum = operate(body, IR_SUBTRACT, operate(body, IR_MULTIPLY, sum, load(body, MN_LM1)), centre);
        MnValue change = operate(body, IR_MULTIPLY, sum, load(body, MN_LM1));
        store(body, new_place(body, MN_LM1), plus_product(body, centre, invariant(body, 0), change));
        MnValue square = operate(body, IR_MULTIPLY, change, change);
        MnPlace residual = new_place(body, MN_LM1);
        MnValue terms[] = {mn_load(body->block, IR_F64, residual, MN_NO_VALUE),
                           mn_operate(body->block, IR_CONVERT, IR_F64, &square, 1)};
        store(body, residual, mn_operate(body->block, IR_ADD, IR_F64, terms, 2));
    }
}

static void build_product(Body *body, int copies) {
    MnPlace total = new_place(body, MN_LM1);
    MnValue sum = load_from(body, total);
    for (int copy = 0; copy < copies; copy++)
        sum = plus_product(body, sum, load(body, MN_LM0), load(body, MN_LM1));
    store(body, total, sum);
}

typedef struct Loop {
    void (*build)(Body *body, int copies);
    IrTypeKind type;
    int copies;
    int mau_steps;     /* Of one copy, */
    double most_steps; /* like these, when annealed. */
} Loop;

static const Loop loops[] = {
    {build_stencil, IR_F64, 4, 9, 10},
    {build_nbody, IR_F64, 8, 39, 42},
    {build_himeno, IR_F32, 4, 24, 26},
    {build_product, IR_F64, 8, 2, 2.5},
};

static const MnCode *compile(Rig *rig, const Loop *loop, bool anneals) {
    Body body = {mn_block_new(&rig->arena, true), loop->type, 0};
    loop->build(&body, loop->copies);
    return mn_block_compile(rig->cache, body.block, anneals);
}

/* The simulator's count, for repetitions that follow each other at once. */
static double steps_per_copy(Rig *rig, const Loop *loop, bool anneals) {
    enum { REPETITIONS = 2 };
    static MnAddresses addresses[MOST_PLACES];
    for (int place = 0; place < MOST_PLACES; place++)
        for (int cycle = 0; cycle < MN_CYCLES; cycle++)
            addresses[place].of_cycle[cycle] = place * MN_CYCLES + cycle;
    const MnCode *code = compile(rig, loop, anneals);
    CHECK(code && code == compile(rig, loop, anneals));
    mn_code_begin(code, rig->stream, (MnCell[]){0, 0});
    mn_stream_flush(rig->stream);
    MncoreCounters before = mncore_counters(rig->machine);
    for (int repetition = 0; repetition < REPETITIONS; repetition++)
        mn_code_emit(code, rig->stream, addresses);
    mn_stream_flush(rig->stream);
    MncoreCounters after = mncore_counters(rig->machine);
    CHECK_EQUAL(REPETITIONS * mn_code_cost(code).steps, after.steps - before.steps);
    CHECK_EQUAL(REPETITIONS * mn_code_cost(code).mau_steps, after.mau_steps - before.mau_steps);
    CHECK_EQUAL(loop->copies * loop->mau_steps, mn_code_cost(code).mau_steps);
    return (double)mn_code_cost(code).steps / loop->copies;
}

static void check_loops(Rig *rig) {
    int wins = 0;
    for (const Loop *loop = loops; loop < loops + COUNT_OF(loops); loop++) {
        double greedy = steps_per_copy(rig, loop, false), annealed = steps_per_copy(rig, loop, true);
        CHECK(annealed <= greedy && annealed <= loop->most_steps);
        wins += annealed < greedy;
    }
    /* The greedy product is as short as the store of its one sum allows. */
    CHECK(wins >= COUNT_OF(loops) - 1);
}

static void check_integer_costs(Rig *rig, bool prints) {
    static const struct {
        IrExprKind operation;
        IrTypeKind type;
        int most_steps;
    } costs[] = {{IR_MULTIPLY, IR_I32, 24}, {IR_MULTIPLY, IR_I64, 36},  {IR_DIVIDE, IR_I32, 24},
                 {IR_DIVIDE, IR_I64, 120},  {IR_REMAINDER, IR_I32, 30}, {IR_REMAINDER, IR_I64, 120}};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        Body body = {mn_block_new(&rig->arena, true), costs[i].type, 0};
        MnValue x = rig_input(body.block, body.type, 0), y = rig_input(body.block, body.type, 1);
        int steps = mn_code_cost(rig_compile(rig, body.block, operate(&body, costs[i].operation, x, y))).steps;
        if (prints)
            printf("| `%s` of %s | %d |\n", ir_operator_symbol(costs[i].operation), ir_type(body.type)->name, steps);
        CHECK(steps <= costs[i].most_steps);
    }
}

/* All the values are made before any is used, since the first store needs the last of them. */
static MnValue build_hoard(Body *body, int count) {
    MnValue *values = calloc((size_t)count, sizeof *values), value = rig_input(body->block, IR_I64, 0);
    CHECK(values);
    for (int i = 0; i < count; i++)
        value = values[i] = operate(body, IR_ADD, value, mn_constant(body->block, IR_I64, 1));
    for (int i = count - 2; i >= 0; i--)
        value = operate(body, IR_SUBTRACT, values[i], value);
    free(values);
    return value;
}

static void check_many_values(Rig *rig) {
    enum { FITS = 141, TOO_MANY = 200 }; /* The GRF has room for 128, so the first needs LM too. */
    MnCell inputs[1][RIG_LANES] = {{1000}}, results[RIG_LANES];
    Body body = {mn_block_new(&rig->arena, true), IR_I64, 0};
    rig_apply(rig, rig_compile(rig, body.block, build_hoard(&body, FITS)), NULL, inputs, 1, results);
    CHECK_EQUAL(1000 + (FITS + 1) / 2.0, results[0]);
    body.block = mn_block_new(&rig->arena, true);
    store(&body, (MnPlace){1, MN_LM1, 1}, build_hoard(&body, TOO_MANY));
    CHECK(!mn_block_compile(rig->cache, body.block, false));
}

static void check_many_constants(Rig *rig) {
    enum { CONSTANTS = 600 };
    MnCell inputs[1][RIG_LANES] = {{5}}, results[RIG_LANES], want = 5;
    Body body = {mn_block_new(&rig->arena, true), IR_U64, 0};
    MnValue value = rig_input(body.block, IR_U64, 0);
    for (int i = 0; i < CONSTANTS; i++) {
        MnCell constant = rig_random_cell(rig, IR_U64) << (i % 3 ? 0 : 32);
        value = operate(&body, IR_ADD, value, mn_constant(body.block, IR_U64, constant));
        want += constant;
    }
    rig_apply(rig, rig_compile(rig, body.block, value), NULL, inputs, 1, results);
    CHECK_EQUAL(want, results[0]);
}

/* The longest block that the mapper makes has thirty functions. */
static void check_many_functions(Rig *rig) {
    static const char *const names[] = {"lgamma", "erf",  "atan", "asinh", "cos",
                                        "tgamma", "cbrt", "tanh", "exp",   "log"};
    static double (*const functions[])(double) = {lgamma, erf, atan, asinh, cos, tgamma, cbrt, tanh, exp, log};
    MnCell inputs[1][RIG_LANES] = {{mn_cell_of_real(IR_F64, 0.25)}}, results[RIG_LANES];
    Body body = {mn_block_new(&rig->arena, true), IR_F64, 0};
    MnValue x = rig_input(body.block, IR_F64, 0), sum = x;
    double want = 0.25;
    for (int i = 0; i < 30; i++) {
        MnValue argument = operate(&body, IR_ADD, x, number(&body, i / 8.0));
        sum = operate(&body, IR_ADD, sum, mn_math(body.block, names[i % COUNT_OF(names)], IR_F64, &argument, 1));
        want += functions[i % COUNT_OF(names)](0.25 + i / 8.0);
    }
    rig_apply(rig, rig_compile(rig, body.block, sum), NULL, inputs, 1, results);
    CHECK_CLOSE(want, mn_cell_to_real(IR_F64, results[0]), 1e-14);
}

static void add_to_hash(void *hash, const char *lines, size_t length) {
    *(uint64_t *)hash = hash_bytes(*(uint64_t *)hash, lines, length);
}

/* Two caches, so two searches. */
static void check_annealing_repeats_itself(Rig *rig) {
    uint64_t hashes[2];
    for (int run = 0; run < COUNT_OF(hashes); run++) {
        static const MnAddresses addresses[MOST_PLACES];
        mn_code_cache_free(rig->cache);
        rig->cache = mn_code_cache_new();
        hashes[run] = HASH_SEED;
        MnStream *stream = mn_stream_open(&(MnPort){.context = &hashes[run], .feed = add_to_hash}, 2);
        mn_code_emit(compile(rig, &loops[0], true), stream, addresses);
        mn_stream_flush(stream);
        mn_stream_close(stream);
    }
    CHECK(hashes[0] == hashes[1] && hashes[0] != HASH_SEED);
}

int main(int argc, char **argv) {
    (void)argv;
    Rig *rig = rig_open();
    check_loops(rig);
    check_integer_costs(rig, argc > 1);
    check_many_values(rig);
    check_many_constants(rig);
    check_many_functions(rig);
    check_annealing_repeats_itself(rig);
    rig_close(rig);
    return 0;
}
