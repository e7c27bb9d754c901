/* What happens when the process loads or unloads a translated file, forks, or ends. */
#include "runtime/core/compare/compare.h"
#include "runtime/core/compare/reference.h"
#include "runtime/core/context.h"
#include "runtime/core/profile/profile.h"
#include "runtime/core/profile/tuning.h"
#include "runtime/core/selection.h"
#include "runtime/core/units.h"

static void before_fork(void) {
    if (!reference_is_forking())
        targets_before_fork();
    units_lock();
    profile_before_fork();
}

static void after_fork(bool is_child) {
    profile_after_fork(is_child);
    units_unlock();
    if (!reference_is_forking())
        targets_after_fork(is_child);
}

static void after_fork_in_parent(void) {
    after_fork(false);
}

static void after_fork_in_child(void) {
    after_fork(true);
}

static void wait_until_idle(Context *context, void *unused) {
    (void)unused;
    if (!context_lock_at_exit(context))
        return;
    queues_wait_for_device(context);
    context_unlock(context);
}

/* PoCL compiles a queued kernel in the background, and crashes if exit handlers take its compiler apart meanwhile. It
 * adds such handlers as it goes, so none of ours is sure to be first. But exit runs the destructors of the calling
 * thread's variables before any handler. */
static void before_exit_handlers(void *unused) {
    set_current_place((Place){0});
    if (!is_failing() && !reference_is_forking())
        for_each_context(wait_until_idle, unused);
}

int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *library) __attribute__((weak));
extern void *__dso_handle;

/* A driver starts to report when its devices are listed. */
static void profile_direct_use(void) {
    for (const Target *target = targets; profile_is_on() && target < targets + TARGET_COUNT; target++)
        if (target->simulator && target->simulator->is_used_directly && target->simulator->is_used_directly())
            target_devices(target);
}

__attribute__((constructor)) static void start_runtime(void) {
    profile_start();
    tuning_start();
    profile_direct_use();
    compare_start();
    if (__cxa_thread_atexit_impl)
        __cxa_thread_atexit_impl(before_exit_handlers, NULL, &__dso_handle);
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* The profile of a program that used no device names the one that it would have used. */
static void name_unused_device(void) {
    if (profile_lacks_device())
        profile_note_device(current_context_if_any());
}

__attribute__((destructor)) static void stop_runtime(void) {
    name_unused_device();
    profile_write();
    compare_summarise();
}

void accc_register_unit(AcccUnit *unit) {
    set_current_place((Place){unit->file, 0});
    if (unit->abi_version > ACCC_ABI_VERSION || (unit->module && unit->module->abi_version > ACCC_ABI_VERSION))
        fail("this file was compiled by a newer accc than the runtime library, version " ACCC_VERSION);
    units_add(unit);
}

static void forget_unit(Context *context, void *unit) {
    context_forget_unit(context, unit);
}

void accc_unregister_unit(AcccUnit *unit) {
    if (process_is_exiting() || is_failing())
        return;
    set_current_place((Place){unit->file, 0});
    name_unused_device();
    for_each_context(forget_unit, unit);
    if (units_remove(unit))
        forget_default_target();
    set_current_place((Place){0});
}
