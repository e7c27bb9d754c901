#include "frontend/c/semantics/library.h"

#include <string.h>

/* A signature is a letter for the result and one for each parameter:
 *     v void   b _Bool   c char   h unsigned short   i int   u unsigned   l long   z unsigned long   q long long
 *     Q unsigned long long   e long double   F the real type that the suffix (f, l or none) picks   C its complex type
 *     T what the first argument points to
 * `*` after a letter makes a pointer and `#` a pointer to const. A last `.` allows more arguments, and a last `?` any.
 */
typedef struct Family {
    const char *signature, *names;
} Family;

/* Also known with the prefix __builtin_. */
static const Family library_functions[] = {
    {"FF",
     "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor j0 j1 lgamma log "
     "log10 log1p log2 logb nearbyint rint round roundeven sin sinh sqrt tan tanh tgamma trunc y0 y1"},
    {"FFF", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"},
    {"FFFF", "fma"},
    {"FFi", "ldexp scalbn"},
    {"FFl", "scalbln"},
    {"FFe", "nexttoward"},
    {"FiF", "jn yn"},
    {"FFi*", "frexp"},
    {"FFF*", "modf"},
    {"FFFi*", "remquo"},
    {"vFF*F*", "sincos"},
    {"Fc#", "nan"},
    {"iF", "ilogb"},
    {"lF", "lrint lround"},
    {"qF", "llrint llround"},
    {"FC", "cabs carg cimag creal"},
    {"CC", "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh"},
    {"CCC", "cpow"},
    {"ii", "abs ffs putchar tolower toupper isalnum isalpha isdigit islower isspace isupper"},
    {"il", "ffsl"},
    {"iq", "ffsll"},
    {"ll", "labs"},
    {"qq", "llabs"},
    {"i?", "isinf isnan signbit"},
    {"v", "abort"},
    {"vi", "exit"},
    {"v*z", "alloca malloc"},
    {"v*zz", "aligned_alloc calloc"},
    {"v*v*z", "realloc"},
    {"vv*", "free"},
    {"v*v*v#z", "memcpy memmove mempcpy"},
    {"v*v*iz", "memset"},
    {"v*v#iz", "memchr"},
    {"iv#v#z", "memcmp"},
    {"zc#", "strlen"},
    {"ic#", "puts"},
    {"ic#c#", "strcmp"},
    {"ic#c#z", "strncmp"},
    {"c*c*c#", "strcat strcpy"},
    {"c*c*c#z", "strncat strncpy"},
    {"c*c#i", "strchr strrchr"},
    {"c*c#c#", "strstr"},
    {"ic#.", "printf"},
    {"ic*c#.", "sprintf"},
    {"ic*zc#.", "snprintf"},
};

/* Known only with the prefix __builtin_. */
static const Family builtin_functions[] = {
    {"F", "huge_val inf"},
    {"Fc#", "nans"},
    {"FFi", "powi"},
    {"i?",
     "isfinite isnormal isinf_sign isnanf isnanl isinff isinfl signbitf signbitl fpclassify isgreater isgreaterequal "
     "isless islessequal islessgreater isunordered iseqsig issignaling classify_type cpu_supports LINE "
     "va_arg_pack va_arg_pack_len __printf_chk __fprintf_chk __sprintf_chk __snprintf_chk __vsprintf_chk "
     "__vsnprintf_chk"},
    {"iu", "clz ctz parity popcount"},
    {"iz", "clzl ctzl parityl popcountl"},
    {"iQ", "clzll ctzll parityll popcountll"},
    {"ii", "clrsb"},
    {"il", "clrsbl"},
    {"iq", "clrsbll"},
    {"hh", "bswap16"},
    {"uu", "bswap32"},
    {"zz", "bswap64"},
    {"lll", "expect"},
    {"lll.", "expect_with_probability"},
    {"v", "trap unreachable"},
    {"vv#.", "prefetch"},
    {"v?", "assume cpu_init va_copy va_end va_start"},
    {"v*v#z.", "assume_aligned"},
    {"v*u", "frame_address return_address"},
    {"zv#i", "dynamic_object_size object_size"},
    {"b?", "add_overflow mul_overflow sub_overflow sadd_overflow smul_overflow ssub_overflow uadd_overflow "
           "umul_overflow usub_overflow"},
};

static const Family atomic_functions[] = {
    {"T?", "__atomic_load_n __atomic_exchange_n __atomic_add_fetch __atomic_sub_fetch __atomic_and_fetch "
           "__atomic_or_fetch __atomic_xor_fetch __atomic_nand_fetch __atomic_fetch_add __atomic_fetch_sub "
           "__atomic_fetch_and __atomic_fetch_or __atomic_fetch_xor __atomic_fetch_nand __sync_fetch_and_add "
           "__sync_fetch_and_sub __sync_fetch_and_or __sync_fetch_and_and __sync_fetch_and_xor __sync_add_and_fetch "
           "__sync_sub_and_fetch __sync_or_and_fetch __sync_and_and_fetch __sync_xor_and_fetch "
           "__sync_val_compare_and_swap __sync_lock_test_and_set __c11_atomic_load __c11_atomic_exchange "
           "__c11_atomic_fetch_add __c11_atomic_fetch_sub __c11_atomic_fetch_and __c11_atomic_fetch_or "
           "__c11_atomic_fetch_xor"},
    {"b?", "__atomic_compare_exchange __atomic_compare_exchange_n __atomic_test_and_set __atomic_is_lock_free "
           "__atomic_always_lock_free __sync_bool_compare_and_swap __c11_atomic_compare_exchange_strong "
           "__c11_atomic_compare_exchange_weak __c11_atomic_is_lock_free"},
    {"v?", "__atomic_load __atomic_store __atomic_store_n __atomic_exchange __atomic_clear __atomic_thread_fence "
           "__atomic_signal_fence __sync_synchronize __sync_lock_release __c11_atomic_init __c11_atomic_store "
           "__c11_atomic_thread_fence __c11_atomic_signal_fence"},
};

static const struct {
    const char *suffix;
    BasicType basic;
} real_suffixes[] = {{"", BASIC_DOUBLE},   {"f", BASIC_FLOAT},    {"l", BASIC_LONG_DOUBLE},
                     {"f32", BASIC_FLOAT}, {"f64", BASIC_DOUBLE}, {"f128", BASIC_FLOAT128}};

static const char builtin_prefix[] = "__builtin_";

typedef struct Match {
    const char *signature; /* NULL if there is none. */
    BasicType real;
} Match;

static Match match_family(const Family *family, const char *name) {
    int suffix_count = strpbrk(family->signature, "FC") ? COUNT_OF(real_suffixes) : 1;
    for (const char *word = family->names; *word; word += *word == ' ') {
        size_t length = strcspn(word, " ");
        for (int i = 0; i < suffix_count && strncmp(word, name, length) == 0; i++)
            if (strcmp(name + length, real_suffixes[i].suffix) == 0)
                return (Match){family->signature, real_suffixes[i].basic};
        word += length;
    }
    return (Match){0};
}

static Match match_table(const Family *table, int count, const char *name) {
    Match match = {0};
    for (int i = 0; i < count && !match.signature; i++)
        match = match_family(&table[i], name);
    return match;
}

static bool has_builtin_prefix(const char *name) {
    return strncmp(name, builtin_prefix, strlen(builtin_prefix)) == 0;
}

static Match match_name(const char *name) {
    if (has_builtin_prefix(name)) {
        name += strlen(builtin_prefix);
        Match match = match_table(builtin_functions, COUNT_OF(builtin_functions), name);
        if (match.signature)
            return match;
    }
    if (name[0] == '_')
        return match_table(atomic_functions, COUNT_OF(atomic_functions), name);
    return match_table(library_functions, COUNT_OF(library_functions), name);
}

bool library_knows(const char *name) {
    return has_builtin_prefix(name) || match_name(name).signature;
}

static const Type *letter_type(Parser *p, char letter, BasicType real) {
    static const BasicType basics[] = {
        ['v'] = BASIC_VOID,          ['b'] = BASIC_BOOL,      ['h'] = BASIC_UNSIGNED_SHORT,
        ['i'] = BASIC_INT,           ['u'] = BASIC_UNSIGNED,  ['l'] = BASIC_LONG,
        ['z'] = BASIC_UNSIGNED_LONG, ['q'] = BASIC_LONG_LONG, ['Q'] = BASIC_UNSIGNED_LONG_LONG,
        ['e'] = BASIC_LONG_DOUBLE};
    switch (letter) {
    case 'c':
        return p->dialect->plain_char;
    case 'F':
        return type_basic(real);
    case 'C':
        return type_complex(p->arena, type_basic(real));
    case 'T':
        return parser_opaque_type(p, "result of a builtin", 0, 0);
    default:
        return type_basic(basics[(unsigned char)letter]);
    }
}

static const Type *read_type(Parser *p, Match *match) {
    const Type *type = letter_type(p, *match->signature++, match->real);
    char mark = *match->signature;
    if (mark != '*' && mark != '#')
        return type;
    match->signature++;
    return type_pointer(p->arena, type_qualified(p->arena, type, mark == '#' ? QUALIFIER_CONST : 0));
}

const Type *library_function_type(Parser *p, const char *name) {
    Match match = match_name(name);
    if (!match.signature)
        match.signature = has_builtin_prefix(name) ? "T?" : "i?";
    Type *function = ARENA_NEW(p->arena, Type);
    function->kind = TYPE_FUNCTION;
    function->base = read_type(p, &match);
    while (!strchr(".?", *match.signature))
        LIST_PUSH(p->arena, function->parameters, read_type(p, &match));
    function->has_prototype = *match.signature != '?';
    function->is_variadic = *match.signature == '.';
    return function;
}

const Type *library_result_type(Parser *p, const Node *call, const Type *declared) {
    const Symbol *function = call->kids[0]->symbol;
    if (declared->kind != TYPE_OPAQUE || !function || call->kid_count < 2)
        return declared;
    const char *signature = match_name(function->name).signature;
    const Type *first = type_decayed(p->arena, call->kids[1]->type);
    bool follows_first = signature && signature[0] == 'T' && first->kind == TYPE_POINTER;
    return follows_first ? type_unqualified(p->arena, first->base) : declared;
}
