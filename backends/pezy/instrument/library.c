#include "backends/pezy/instrument/library.h"

#include <string.h>

typedef struct Family {
    CallKind kind;
    Cost cost;
    const char *names; /* Each also stands for itself with the suffix f, l or ll. */
} Family;

static const Family families[] = {
    {CALL_PASSES, {0, 0}, "expect expect_with_probability assume_aligned creal cimag conj"},
    {CALL_COMPUTES, {0, 0}, "get_maxtid inf huge_val nan unreachable assume prefetch"},
    {CALL_COMPUTES, {1, 0}, "get_pid get_maxpid get_tid"},
    {CALL_COMPUTES, {1, 0}, "abs labs llabs fabs fma fmin fmax copysign floor ceil trunc rint nearbyint lrint llrint"},
    {CALL_COMPUTES, {1, 0}, "popcount clz ctz bswap16 bswap32 bswap64 signbit isnan isunordered isless islessequal"},
    {CALL_COMPUTES, {1, 0}, "isgreater isgreaterequal islessgreater"},
    {CALL_COMPUTES, {3, 0}, "round lround llround fdim ffs parity clrsb isinf isinf_sign isfinite isnormal fpclassify"},
    {CALL_COMPUTES, {5, 0}, "ldexp scalbn scalbln logb ilogb nextafter"},
    {CALL_COMPUTES, {0, 1}, "sqrt rsqrt"},
    {CALL_COMPUTES, {3, 1}, "hypot cabs fmod remainder"},
    {CALL_COMPUTES, {20, 0}, "exp exp2 exp10 expm1 powi"},
    {CALL_COMPUTES, {25, 0}, "sin cos"},
    {CALL_COMPUTES, {25, 1}, "log log2 log10 log1p tan asin acos atan atan2 carg sinh cosh tanh cbrt csqrt"},
    {CALL_COMPUTES, {50, 1}, "pow asinh acosh atanh erf erfc cexp clog"},
    {CALL_COMPUTES, {100, 2}, "tgamma lgamma j0 j1 jn y0 y1 yn cpow csin ccos ctan csinh ccosh ctanh"},
    {CALL_COMPUTES, {100, 2}, "casin cacos catan casinh cacosh catanh"},
    {CALL_COPIES, {0, 0}, "memcpy memmove memset"},
    {CALL_ACTS, {3, 0}, "add_overflow sub_overflow mul_overflow frexp modf"},
    {CALL_ACTS, {40, 0}, "sincos"},
    /* These count their own slots. */
    {CALL_ACTS, {0, 0}, "chgthread pz_atomic_flush"},
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_of_machine(const char *name) {
    return starts_with(name, "accc_sim_") || starts_with(name, "accc_pezy_") || starts_with(name, "accc_pz_");
}

static bool is_suffix(const char *text) {
    return !text[0] || strcmp(text, "f") == 0 || strcmp(text, "l") == 0 || strcmp(text, "ll") == 0;
}

static const Family *find_family(const char *name) {
    for (const Family *family = families; family < families + COUNT_OF(families); family++) {
        for (const char *word = family->names; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            if (strncmp(word, name, length) == 0 && is_suffix(name + length))
                return family;
            word += length;
        }
    }
    return NULL;
}

LibraryCall library_describe_call(const Node *call) {
    static const char prefix[] = "__builtin_";
    const Node *callee = call->kids[0];
    const char *name = callee->kind == NODE_VAR && callee->symbol->kind == SYMBOL_FUNCTION ? callee->symbol->name : "";
    name += starts_with(name, prefix) ? strlen(prefix) : 0;
    const Family *family = find_family(name);
    if (family)
        return (LibraryCall){name, family->kind, family->cost};
    return (LibraryCall){name, CALL_ACTS, {.slots = is_of_machine(name) ? 0 : CALL_SLOTS}};
}

bool library_is_users_function(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION && symbol->definition &&
           !(symbol->is_builtin && (is_of_machine(symbol->name) || find_family(symbol->name)));
}

/* Each is a statement expression that starts by declaring a name of ours. */
bool library_is_machine_macro(const Node *node) {
    if (node->kind != NODE_STATEMENT_EXPRESSION || !node->kids[0]->kid_count)
        return false;
    const Node *first = node->kids[0]->kids[0];
    return first->kind == NODE_DECLARATION && starts_with(first->symbol->name, "accc_");
}

static void add_operands(Arena *arena, const Node *macro, NodeList *operands) {
    const Node *block = macro->kids[0];
    for (int i = 0; i < block->kid_count; i++) {
        const Node *item = block->kids[i];
        if (item->kind == NODE_DECLARATION && item->symbol->storage == STORAGE_AUTOMATIC && item->kids[0])
            LIST_PUSH(arena, *operands, item->kids[0]);
        else if (item->kind == NODE_EXPRESSION_STATEMENT && library_is_machine_macro(item->kids[0]))
            add_operands(arena, item->kids[0], operands);
    }
}

NodeList library_macro_operands(Arena *arena, const Node *macro) {
    NodeList operands = {0};
    add_operands(arena, macro, &operands);
    return operands;
}
