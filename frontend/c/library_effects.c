#include "frontend/c/library_effects.h"

#include <stdbool.h>
#include <string.h>

/* Each name has a space on both sides. These may end in f or l too. */
static const char mathematics[] =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 fabs fdim floor"
    " fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan"
    " nearbyint nextafter pow remainder remquo rint round scalbn sin sincos sinh sqrt tan tanh tgamma trunc j0 j1 y0 y1"
    " cabs carg ccos cexp cimag clog conj cpow creal csin csqrt huge_val inf ";

/* A program that fails an assertion or aborts runs nothing more that could tell. */
static const char brief[] = " abs labs llabs div ldiv lldiv isnan isinf isinf_sign isfinite isnormal signbit fpclassify"
                            " isgreater isgreaterequal isless islessequal islessgreater isunordered"
                            " clz clzl clzll ctz ctzl ctzll popcount popcountl popcountll expect constant_p"
                            " assume_aligned unreachable alloca rand rand_r random drand48 lrand48"
                            " __assert_fail abort trap ";

static const char computing[] =
    " malloc calloc realloc aligned_alloc posix_memalign free memcpy memmove memset memcmp strlen strcmp strncmp ";

static bool lists(const char *names, const char *name, size_t length) {
    for (const char *space = names; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, name, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

LibraryEffect library_effect(const char *name) {
    static const char prefix[] = "__builtin_";
    if (strncmp(name, prefix, sizeof prefix - 1) == 0)
        name += sizeof prefix - 1;
    size_t length = strlen(name);
    bool has_suffix = length > 1 && (name[length - 1] == 'f' || name[length - 1] == 'l');
    if (lists(brief, name, length) || lists(mathematics, name, length) ||
        (has_suffix && lists(mathematics, name, length - 1)))
        return LIBRARY_IS_BRIEF;
    return lists(computing, name, length) ? LIBRARY_COMPUTES : LIBRARY_MAY_OBSERVE;
}
