/* Some versions of the SDK keep the atomic operations apart. */
#include <pzc_builtin.h>
