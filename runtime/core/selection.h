/* Which device a thread uses: the default that the program and the environment give, and the thread's own choice. */
#ifndef ACCC_RUNTIME_CORE_SELECTION_H
#define ACCC_RUNTIME_CORE_SELECTION_H

#include "runtime/core/targets.h"

/* These fail, and list the devices that are available, where there is no such device. */
const Target *current_target(void);
Context *current_context(void);
Context *numbered_context(const Target *target, int number);

/* The device that the thread would use, or NULL where current_context would fail. */
Context *current_context_if_any(void);

/* The number that the thread uses, or would use, among the target's devices. */
int current_number(const Target *target);

/* The target that a device type stands for now, or NULL if the program cannot run on any device of that type. */
const Target *usable_target(acc_device_t type);

/* The current target, or the one that the checked device stands for. */
const Target *apparent_target(void);

/* Whether a program that asks what there is should hear of the target. A simulator that nobody asked for is usable but
 * not offered, or a program that takes a GPU whenever it sees one would crawl. */
bool target_is_offered(const Target *target);

/* Processes with different places take different devices by default, while there are enough. */
void select_place_on_machine(int place);
/* As accc_choose_devices. */
int choose_numbers(const Target *target, int wanted, int *numbers);

void select_target(const Target *target);
/* A negative number restores the default. */
void select_number(const Target *target, int number);

/* The default is chosen again when it is next needed. */
void forget_default_target(void);

_Noreturn void fail_unavailable(const char *type_name);

#endif
