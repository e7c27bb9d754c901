/* Evaluates a list of expressions twice: in host code, which the host compiler reads, and in a region, which our front
 * end reads. `LIST(X)` must expand to `X(expression)` for each. */
#include "check.h"

#define AGREE_COUNT(...) +1
#define AGREE_STORE(...) in_region[at++] = (double)(__VA_ARGS__);
#define AGREE_CHECK(...) check_close((double)(__VA_ARGS__), in_region[at++], 0, #__VA_ARGS__, __FILE__, __LINE__);

#define CHECK_AGREEMENT(LIST)                    \
    do {                                         \
        double in_region[0 LIST(AGREE_COUNT)];   \
        _Pragma("acc serial copyout(in_region)") \
        {                                        \
            int at = 0;                          \
            LIST(AGREE_STORE)                    \
        }                                        \
        int at = 0;                              \
        LIST(AGREE_CHECK)                        \
    } while (0)
