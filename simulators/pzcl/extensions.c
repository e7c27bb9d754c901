/* The functions that programs ask for by name. */
#include "simulators/pzcl/costs.h"

#include <string.h>

static pzcl_int set_cache_writebuffer(pzcl_context context, size_t index, bool enables) {
    (void)index;
    (void)enables;
    return object_is(context, &context_kind) ? PZCL_SUCCESS : PZCL_INVALID_CONTEXT;
}

void *pzclGetExtensionFunctionAddress(const char *name) {
    if (name && strcmp(name, "pezy_set_per_thread_stack_size") == 0)
        return (void *)kernel_set_stack_size;
    if (name && strcmp(name, "pezy_set_cache_writebuffer") == 0)
        return (void *)set_cache_writebuffer;
    if (name && strcmp(name, "accc_watch_commands") == 0)
        return (void *)costs_watch;
    if (name && strcmp(name, "accc_mark_part") == 0)
        return (void *)buffer_mark_part;
    return NULL;
}

void *pzclGetExtensionFunctionAddressForPlatform(pzcl_platform_id platform, const char *name) {
    (void)platform;
    return pzclGetExtensionFunctionAddress(name);
}
