#include "simulators/pzcl/objects.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Guards the tree and the counts of references. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live_objects;

static int compare_addresses(const void *first, const void *second) {
    return ((uintptr_t)first > (uintptr_t)second) - ((uintptr_t)first < (uintptr_t)second);
}

static bool is_live(const void *handle, const ObjectKind *kind) {
    return tfind(handle, &live_objects, compare_addresses) && ((const Object *)handle)->kind == kind;
}

void *object_create(const ObjectKind *kind, Object *owner) {
    Object *object = calloc(1, kind->size);
    if (!object)
        return NULL;
    *object = (Object){
        .kind = kind, .owner = owner, .context = owner ? owner->context : (PzclContext *)object, .references = 1};
    pthread_mutex_lock(&lock);
    bool is_registered = tsearch(object, &live_objects, compare_addresses);
    if (is_registered && owner)
        owner->references++;
    pthread_mutex_unlock(&lock);
    if (is_registered)
        return object;
    free(object);
    return NULL;
}

bool object_is(const void *handle, const ObjectKind *kind) {
    pthread_mutex_lock(&lock);
    bool is_valid = is_live(handle, kind);
    pthread_mutex_unlock(&lock);
    return is_valid;
}

pzcl_int object_retain(void *handle, const ObjectKind *kind) {
    pthread_mutex_lock(&lock);
    bool is_valid = is_live(handle, kind);
    if (is_valid)
        ((Object *)handle)->references++;
    pthread_mutex_unlock(&lock);
    return is_valid ? PZCL_SUCCESS : kind->invalid_status;
}

pzcl_int object_release(void *handle, const ObjectKind *kind) {
    Object *object = handle;
    pthread_mutex_lock(&lock);
    bool is_valid = is_live(handle, kind);
    bool is_last = is_valid && --object->references == 0;
    if (is_last)
        tdelete(object, &live_objects, compare_addresses);
    pthread_mutex_unlock(&lock);
    if (is_last) {
        if (kind->finalize)
            kind->finalize(object);
        if (object->owner)
            object_release(object->owner, object->owner->kind);
        free(object);
    }
    return is_valid ? PZCL_SUCCESS : kind->invalid_status;
}

void *object_hand_over(void *object, pzcl_int outcome, pzcl_int *status) {
    if (status)
        *status = outcome;
    if (outcome == PZCL_SUCCESS)
        return object;
    if (object)
        object_release(object, ((Object *)object)->kind);
    return NULL;
}

pzcl_int report(const PzclContext *context, pzcl_int status, const char *format, ...) {
    char text[2 * sizeof(SimError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (context && context->notify)
        context->notify(text, NULL, 0, context->user_data);
    else
        fprintf(stderr, "pzcl: error: %s\n", text);
    return status;
}

pzcl_int query_answer(Query query, const void *value, size_t size) {
    if (query.value && query.capacity < size)
        return PZCL_INVALID_VALUE;
    if (query.value)
        memcpy(query.value, value, size);
    if (query.size)
        *query.size = size;
    return PZCL_SUCCESS;
}

pzcl_int query_answer_text(Query query, const char *text) {
    return query_answer(query, text, strlen(text) + 1);
}
