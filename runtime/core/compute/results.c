#include "runtime/core/compute/results.h"

#include "runtime/core/queues/deferral.h"
#include "runtime/core/support/clock.h"

#include <string.h>

/* About what it takes to ask the driver, during which a value may arrive unseen. */
static const double seconds_between_questions = 2e-6;

static int arguments_into(const Section *section, int count, const AcccArgument *arguments) {
    int found = 0;
    for (int i = 0; i < count; i++)
        found += (uintptr_t)arguments[i].host - section->start < section->end - section->start;
    return found;
}

/* The compiler has not counted what kernels do to the variable through a pointer to it. */
void results_mark(Group *group, const LoadedImage *loaded, int region, int argument_count,
                  const AcccArgument *arguments) {
    AcccResults results = loaded->results ? loaded->results[region] : (AcccResults){0};
    uint64_t untransferred = loaded->untransferred ? loaded->untransferred[region] : 0;
    for (uint64_t left = results.arguments | untransferred; left; left &= left - 1) {
        for (Piece *piece = group->pieces; piece != group->end; piece++) {
            if (piece->section.start == (uintptr_t)arguments[__builtin_ctzll(left)].host &&
                arguments_into(&piece->section, argument_count, arguments) == 1) {
                piece->passed_as = untransferred & left & -left;
                piece->is_result = (results.arguments & left & -left) != 0;
                piece->is_stored_once = (results.stored_once & left & -left) != 0;
            }
        }
    }
}

uint64_t results_untransferred(const Group *group) {
    uint64_t arguments = 0;
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        arguments |= piece->is_untransferred ? piece->passed_as : 0;
    return arguments;
}

static bool is_pinned(const Piece *piece) {
    return piece->mapping && piece->mapping->is_pinned;
}

/* The host's variable still has the initial value. */
static bool has_changed(const Piece *piece) {
    const Section *section = &piece->section;
    const volatile char *copy = mapping_translate(piece->mapping, section->start);
    for (uintptr_t byte = section->start; byte < section->end; byte++)
        if (*copy++ != *(const char *)byte)
            return true;
    return false;
}

static bool have_all_changed(const Group *group) {
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        if (is_pinned(piece) && !has_changed(piece))
            return false;
    return true;
}

static bool can_be_watched(const Group *group) {
    bool has_any = false;
    for (const Piece *piece = group->pieces; piece != group->end; piece++) {
        const Section *section = &piece->section;
        if (is_pinned(piece) && (!piece->is_stored_once || section->item->action != ACCC_COPY ||
                                 section->start % (section->end - section->start) != 0))
            return false;
        has_any |= is_pinned(piece);
    }
    return has_any;
}

/* A result may equal the initial value, and a kernel may fault, so the driver is asked too. */
static void watch(Operation *operation, const Group *group) {
    const Context *context = operation->context;
    void *queue = operation_submit(operation);
    do {
        for (double start = wall_seconds(); wall_seconds() - start < seconds_between_questions;)
            if (have_all_changed(group))
                return;
    } while (!context->driver->queues->is_idle(context->device, queue));
}

void results_await(Operation *operation, const Group *group, size_t earlier_actions) {
    if (!can_be_watched(group) || profile_is_on() || !deferral_takes_wait(operation->context))
        return;
    queues_submit_held(operation->context, false);
    watch(operation, group);
    atomic_thread_fence(memory_order_acquire);
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        if (is_pinned(piece))
            piece->mapping->has_arrived = true;
    queue_run_actions(operation->context, operation->queue, earlier_actions);
}
