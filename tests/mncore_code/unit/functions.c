/* The functions of math.h on the simulator, against the host's for long double. With an argument, it takes that many
 * samples of each and prints the table of docs/mncore-code.md. */
#include "check.h"
#include "rig.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Function {
    const char *name;
    long double (*unary)(long double);
    long double (*binary)(long double, long double);
    double bound; /* For doubles, in units of the last place. */
    double usual; /* Half of the samples lie within so much of 0, and the others have any exponent. */
    /* Returns the size against which the error counts, if that is not the result's; or NaN if any result will do. */
    long double (*yardstick)(long double x, long double y, long double want);
} Function;

static const double float_bound = 0.6;

static long double quotient(long double x, long double y) {
    return x / y;
}

static long double reciprocal_root(long double x) {
    return 1 / sqrtl(x);
}

static long double exponent(long double x) {
    return ilogbl(x);
}

static long double times_power_of_two(long double x, long double n) {
    return ldexpl(x, (int)fminl(fmaxl(n, -4000), 4000));
}

static long double for_small_angles(long double x, long double y, long double want) {
    (void)y;
    return fabsl(x) < 0x1p45 ? want : NAN;
}

static long double for_short_quotients(long double x, long double y, long double want) {
    return fabsl(x / y) < 0x1p140 ? want : NAN;
}

/* 0 / 0 and infinity / infinity give 0. */
static long double unless_invalid(long double x, long double y, long double want) {
    (void)x, (void)y;
    return want;
}

/* Its zeros lie where terms cancel. */
static long double at_least_one(long double x, long double y, long double want) {
    (void)y;
    return fmaxl(fabsl(want), x < 0 ? 16 : 1);
}

static const Function functions[] = {
    {"/", NULL, quotient, 0.501, 10, unless_invalid},
    {"sqrt", sqrtl, NULL, 0.501, 10, NULL},
    {"accc_reciprocal_root", reciprocal_root, NULL, 0.6, 10, NULL},
    {"cbrt", cbrtl, NULL, 0.8, 10, NULL},
    {"hypot", NULL, hypotl, 1.3, 10, NULL},
    {"exp", expl, NULL, 0.8, 750, NULL},
    {"exp2", exp2l, NULL, 0.8, 1100, NULL},
    {"expm1", expm1l, NULL, 2, 2, NULL},
    {"log", logl, NULL, 0.8, 2, NULL},
    {"log2", log2l, NULL, 0.8, 2, NULL},
    {"log10", log10l, NULL, 0.8, 2, NULL},
    {"log1p", log1pl, NULL, 0.8, 2, NULL},
    {"pow", NULL, powl, 1.5, 100, NULL},
    {"sin", sinl, NULL, 1.2, 10, for_small_angles},
    {"cos", cosl, NULL, 1.2, 10, for_small_angles},
    {"tan", tanl, NULL, 2.5, 10, for_small_angles},
    {"asin", asinl, NULL, 3, 1, NULL},
    {"acos", acosl, NULL, 3, 1, NULL},
    {"atan", atanl, NULL, 2.5, 3, NULL},
    {"atan2", NULL, atan2l, 2.5, 3, NULL},
    {"sinh", sinhl, NULL, 2.5, 3, NULL},
    {"cosh", coshl, NULL, 1.5, 3, NULL},
    {"tanh", tanhl, NULL, 3, 3, NULL},
    {"asinh", asinhl, NULL, 2, 3, NULL},
    {"acosh", acoshl, NULL, 2.5, 3, NULL},
    {"atanh", atanhl, NULL, 2, 1, NULL},
    {"erf", erfl, NULL, 2, 3, NULL},
    {"erfc", erfcl, NULL, 5, 28, NULL},
    {"lgamma", lgammal, NULL, 4, 20, at_least_one},
    {"tgamma", tgammal, NULL, 8, 30, NULL},
    {"fdim", NULL, fdiml, 0.5, 10, NULL},
    {"fmod", NULL, fmodl, 0, 100, for_short_quotients},
    {"remainder", NULL, remainderl, 0, 100, for_short_quotients},
    {"floor", floorl, NULL, 0, 10, NULL},
    {"ceil", ceill, NULL, 0, 10, NULL},
    {"trunc", truncl, NULL, 0, 10, NULL},
    {"round", roundl, NULL, 0, 10, NULL},
    {"rint", rintl, NULL, 0, 10, NULL},
    {"fabs", fabsl, NULL, 0, 10, NULL},
    {"copysign", NULL, copysignl, 0, 10, NULL},
    {"fmin", NULL, fminl, 0, 10, NULL},
    {"fmax", NULL, fmaxl, 0, 10, NULL},
    {"logb", logbl, NULL, 0, 10, NULL},
    {"ilogb", exponent, NULL, 0, 10, NULL},
    {"ldexp", NULL, times_power_of_two, 0, 2200, NULL},
};

static const double edges[] = {0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1.5, 2.5, 1000, 1e30, INFINITY, -INFINITY};
enum { EDGE_SAMPLES = COUNT_OF(edges) * COUNT_OF(edges) };

static bool is_named(const Function *function, const char *name) {
    return strcmp(function->name, name) == 0;
}

static IrTypeKind result_type(const Function *function, IrTypeKind type) {
    return is_named(function, "ilogb") ? IR_I32 : type;
}

static IrTypeKind operand_type(const Function *function, IrTypeKind type, int number) {
    return is_named(function, "ldexp") && number == 1 ? IR_I32 : type;
}

static long double number_of(IrTypeKind type, MnCell cell) {
    return type == IR_I32 ? (long double)(int64_t)cell : mn_cell_to_real(type, cell);
}

static MnCell sample(Rig *rig, const Function *function, IrTypeKind type, int number, int position) {
    double usual = function->usual * ((double)rig_random(rig) * 0x1p-63 - 1);
    if (type == IR_I32)
        return (MnCell)(int64_t)usual;
    if (position < EDGE_SAMPLES)
        return mn_cell_of_real(type, edges[number ? position / COUNT_OF(edges) : position % COUNT_OF(edges)]);
    return position % 2 ? mn_cell_of_real(type, usual) : rig_random_cell(rig, type);
}

/* The machine has no denormals, and takes a NaN for an infinity. */
static double error_of(IrTypeKind type, long double want, long double got, long double size) {
    long double least = type == IR_F32 ? FLT_MIN : DBL_MIN, most = type == IR_F32 ? FLT_MAX : DBL_MAX;
    if (isnan(want))
        return isfinite(got) ? INFINITY : 0;
    if (want == got || (fabsl(want) < least && fabsl(got) <= least) || (fabsl(want) > most && got == want * INFINITY))
        return 0;
    int precision = type == IR_F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
    return isfinite(got) && isfinite(want) && size != 0
               ? (double)ldexpl(fabsl(got - want), precision - 1 - ilogbl(size))
               : INFINITY;
}

static const MnCode *compile(Rig *rig, const Function *function, IrTypeKind type, bool is_invariant) {
    MnBlock *block = mn_block_new(&rig->arena, true);
    MnValue values[2];
    for (int number = 0; number < 2; number++)
        values[number] = (is_invariant ? mn_invariant : rig_input)(block, operand_type(function, type, number), number);
    if (is_named(function, "/"))
        return rig_compile(rig, block, mn_operate(block, IR_DIVIDE, type, values, 2));
    int count = function->unary ? 1 : 2;
    return rig_compile(rig, block, mn_math(block, function->name, result_type(function, type), values, count));
}

static double check_sample(const Function *function, IrTypeKind type, long double x, long double y, long double got) {
    /* The machine widens a float's -0 to 0. */
    if (type == IR_F32 && ((x == 0 && signbit(x)) || (y == 0 && signbit(y))) && function->bound > 0)
        return 0;
    long double want = function->unary ? function->unary(x) : function->binary(x, y);
    long double size = function->yardstick ? function->yardstick(x, y, want) : want;
    if (function->yardstick && isnan(size))
        return 0;
    double error = error_of(type, want, got, size);
    if (error > (type == IR_F32 ? fmin(float_bound, function->bound) : function->bound)) {
        fprintf(stderr, "%s(%.17Lg, %.17Lg) in %s is %.17Lg, not %.20Lg: %g ulp\n", function->name, x, y,
                ir_type(type)->name, got, want, error);
        exit(1);
    }
    return error;
}

static double worst_error(Rig *rig, const Function *function, IrTypeKind type, int samples) {
    double worst = 0;
    for (int first = 0; first < samples; first += RIG_LANES) {
        MnCell inputs[2][RIG_LANES], results[RIG_LANES];
        for (int number = 0; number < 2; number++)
            for (int lane = 0; lane < RIG_LANES; lane++)
                inputs[number][lane] =
                    sample(rig, function, operand_type(function, type, number), number, first + lane);
        rig_apply(rig, compile(rig, function, type, false), NULL, inputs, function->unary ? 1 : 2, results);
        /* One sample takes the way of a launch's parameters, which the host works out. */
        MnCell shared[RIG_LANES];
        int chosen = rig_random_below(rig, RIG_LANES);
        rig_apply(rig, compile(rig, function, type, true), (MnCell[]){inputs[0][chosen], inputs[1][chosen]}, NULL, 0,
                  shared);
        results[chosen] = shared[chosen];
        for (int lane = 0; lane < RIG_LANES; lane++)
            worst = fmax(worst, check_sample(function, type, number_of(type, inputs[0][lane]),
                                             number_of(operand_type(function, type, 1), inputs[1][lane]),
                                             number_of(result_type(function, type), results[lane])));
        arena_free(&rig->arena);
    }
    return worst;
}

static double result_of(Rig *rig, const char *name, IrTypeKind type, const double *operands, int count) {
    MnCell inputs[IR_MAX_OPERANDS][RIG_LANES] = {0}, results[RIG_LANES];
    MnValue values[IR_MAX_OPERANDS];
    MnBlock *block = mn_block_new(&rig->arena, true);
    for (int number = 0; number < count; number++) {
        inputs[number][0] = mn_cell_of_real(type, operands[number]);
        values[number] = rig_input(block, type, number);
    }
    rig_apply(rig, rig_compile(rig, block, mn_math(block, name, type, values, count)), NULL, inputs, count, results);
    return mn_cell_to_real(type, results[0]);
}

/* Results that programs expect to the last bit, and those beyond a sequence's reach. */
static void check_particular_values(Rig *rig) {
    static const struct {
        const char *name;
        int count;
        double operands[IR_MAX_OPERANDS], want;
    } cases[] = {
        {"pow", 2, {10, 22}, 1e22},
        {"pow", 2, {-3, 33}, -5559060566555523},
        {"pow", 2, {49, 0.5}, 7},
        {"cbrt", 1, {-343}, -7},
        {"hypot", 2, {5, 12}, 13},
        {"exp", 1, {0}, 1},
        {"exp2", 1, {-10}, 0x1p-10},
        {"log2", 1, {0x1p29}, 29},
        {"log10", 1, {1e15}, 15},
        {"tgamma", 1, {6}, 120},
        {"lgamma", 1, {1}, 0},
        {"acos", 1, {-1}, M_PI},
        {"atan", 1, {1}, M_PI_4},
        {"cos", 1, {0}, 1},
        {"accc_reciprocal_root", 1, {0.0625}, 4},
        {"round", 1, {0x1.fffffffffffffp-2}, 0},
        {"fma", 3, {1 + 0x1p-30, 1 - 0x1p-30, -1}, -0x1p-60},
        {"nextafter", 2, {1, 2}, 1 + DBL_EPSILON},
        {"nextafter", 2, {-1, 2}, -1 + DBL_EPSILON / 2},
        {"nextafter", 2, {0, -1}, -DBL_TRUE_MIN},
        {"nextafter", 2, {3, 3}, 3},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        CHECK_EQUAL(cases[i].want, result_of(rig, cases[i].name, IR_F64, cases[i].operands, cases[i].count));
    CHECK_EQUAL(1 - FLT_EPSILON / 2, result_of(rig, "nextafter", IR_F32, (double[]){1, 0}, 2));
    CHECK(isnan(result_of(rig, "sqrt", IR_F64, (double[]){-1}, 1)));
    CHECK(isnan(result_of(rig, "sin", IR_F64, (double[]){1e22}, 1)));
    CHECK(isnan(result_of(rig, "fmod", IR_F64, (double[]){1e300, 3}, 2)));
    CHECK(!mn_has_math("j0"));
}

static void check_contracted_root(Rig *rig, bool contracts) {
    MnCell inputs[1][RIG_LANES], results[RIG_LANES];
    for (int lane = 0; lane < RIG_LANES; lane++)
        inputs[0][lane] = mn_cell_of_real(IR_F64, lane + 1);
    MnBlock *block = mn_block_new(&rig->arena, contracts);
    MnValue operands[] = {mn_constant(block, IR_F64, mn_cell_of_real(IR_F64, 1)),
                          mn_math(block, "sqrt", IR_F64, (MnValue[]){rig_input(block, IR_F64, 0)}, 1)};
    rig_apply(rig, rig_compile(rig, block, mn_operate(block, IR_DIVIDE, IR_F64, operands, 2)), NULL, inputs, 1,
              results);
    for (int lane = 0; lane < RIG_LANES; lane++)
        CHECK_EQUAL(contracts ? (double)reciprocal_root(lane + 1) : 1 / sqrt(lane + 1),
                    mn_cell_to_real(IR_F64, results[lane]));
}

int main(int argc, char **argv) {
    int samples = argc > 1 ? atoi(argv[1]) : 4 * EDGE_SAMPLES;
    Rig *rig = rig_open();
    for (const Function *function = functions; function < functions + COUNT_OF(functions); function++) {
        double of_doubles = worst_error(rig, function, IR_F64, samples),
               of_floats = worst_error(rig, function, IR_F32, samples);
        if (argc > 1)
            printf("| `%s` | %g | %.2f | %d | %.2f | %d |\n", function->name, function->bound, of_doubles,
                   mn_code_cost(compile(rig, function, IR_F64, false)).steps, of_floats,
                   mn_code_cost(compile(rig, function, IR_F32, false)).steps);
    }
    check_particular_values(rig);
    check_contracted_root(rig, true);
    check_contracted_root(rig, false);
    rig_close(rig);
    return 0;
}
