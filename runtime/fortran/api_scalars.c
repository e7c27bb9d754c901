/* The routines of openacc_lib.h that take and return only numbers. They are external procedures with the standard's
 * names, so a program that declares them itself can call them too. */
#include "runtime/include/openacc.h"

#include <stdint.h>
#include <string.h>

#define SUBROUTINE_0(name) \
    void name##_(void) {   \
        name();            \
    }
#define SUBROUTINE_1(name)           \
    void name##_(const int *first) { \
        name(*first);                \
    }
#define SUBROUTINE_2(name)                              \
    void name##_(const int *first, const int *second) { \
        name(*first, *second);                          \
    }
/* The C routines return 0 or 1 for a truth value, as a logical needs. */
#define FUNCTION_0(name) \
    int name##_(void) {  \
        return name();   \
    }
#define FUNCTION_1(name)            \
    int name##_(const int *first) { \
        return name(*first);        \
    }

FUNCTION_1(acc_get_num_devices)
SUBROUTINE_1(acc_set_device_type)
FUNCTION_0(acc_get_device_type)
SUBROUTINE_2(acc_set_device_num)
FUNCTION_1(acc_get_device_num)
SUBROUTINE_1(acc_init)
SUBROUTINE_2(acc_init_device)
SUBROUTINE_1(acc_shutdown)
SUBROUTINE_2(acc_shutdown_device)
FUNCTION_1(acc_on_device)
FUNCTION_1(acc_async_test)
FUNCTION_0(acc_async_test_all)
FUNCTION_1(acc_async_test_all_device)
SUBROUTINE_1(acc_wait)
SUBROUTINE_2(acc_wait_device)
SUBROUTINE_2(acc_wait_async)
SUBROUTINE_0(acc_wait_all)
SUBROUTINE_1(acc_wait_all_device)
SUBROUTINE_1(acc_wait_all_async)
SUBROUTINE_2(acc_wait_all_device_async)
SUBROUTINE_1(acc_async_wait)
SUBROUTINE_0(acc_async_wait_all)
FUNCTION_0(acc_get_default_async)
SUBROUTINE_1(acc_set_default_async)

int acc_async_test_device_(const int *wait, const int *number) {
    return acc_async_test_device(*wait, *number);
}

void acc_wait_device_async_(const int *wait, const int *async, const int *number) {
    acc_wait_device_async(*wait, *async, *number);
}

static int counted_from_one(int index) {
    return index < 0 ? index : index + 1;
}

int acc_wait_any_(const int *count, int *waits) {
    return counted_from_one(acc_wait_any(*count, waits));
}

int acc_wait_any_device_(const int *count, int *waits, const int *number) {
    return counted_from_one(acc_wait_any_device(*count, waits, *number));
}

int64_t acc_get_property_(const int *number, const int *type, const int *property) {
    return (int64_t)acc_get_property(*number, *type, *property);
}

void acc_get_property_string_(const int *number, const int *type, const int *property, char *string, size_t length) {
    const char *text = acc_get_property_string(*number, *type, *property);
    memset(string, ' ', length);
    for (size_t i = 0; text && text[i] && i < length; i++)
        string[i] = text[i];
}

int64_t acc_get_cuda_stream_(const int *async) {
    return (intptr_t)acc_get_cuda_stream(*async);
}

void acc_set_cuda_stream_(const int *async, const int64_t *stream) {
    acc_set_cuda_stream(*async, (void *)(intptr_t)*stream);
}
