/* How device code tells the PEZY-SC machine what it does. The machine checks these events and counts cycles from them,
 * so the calls must stand in an order that does not depend on the host's compiler. Code that makes them also runs under
 * ACCC_SIM=fast, where they only find the address to use.
 *
 * A `site` is a static object of the module, or null. Only its file and line are read. */
#ifndef ACCC_SIM_PEZY_EVENTS_H
#define ACCC_SIM_PEZY_EVENTS_H

#pragma GCC system_header

#include <accc_sim/device_code.h>

/* Ordinary work. Each access, special operation, barrier and chgthread() counts one more slot by itself. */
ACCC_SIM_INLINE void accc_pz_issue(unsigned long slots) {
    accc_sim_port.work.slots += slots;
}

/* What follows needs the results of all this thread's earlier loads. */
ACCC_SIM_INLINE void accc_pz_use(void) {
    if (accc_sim_port.work.slots < accc_sim_port.work.first_use)
        accc_sim_port.work.first_use = accc_sim_port.work.slots;
}

/* The port's `special` counts operations of the city's special function unit.
 *
 * Its `load` and `store` check an access and return the address to use, which differs for local memory. Other threads
 * may run during the call. The access follows at once: a store's value is computed before the call, since the machine
 * looks at what the store changed. Its `locate` makes no event, and is for an access that is not counted. */

/* Whether an access needs neither a report nor another address. */
ACCC_SIM_INLINE int accc_pz_is_plain(AcccSimAddress at, unsigned alignment) {
    return !(at & (alignment - 1)) &&
           (!ACCC_SIM_IS_OUTSIDE(memory, at) || !ACCC_SIM_IS_OUTSIDE(stacks, at) || !ACCC_SIM_IS_OUTSIDE(image, at));
}

/* A frame on the chip's stack. The profile names a kernel by the site of its first frame. */
ACCC_SIM_INLINE void accc_pz_enter(unsigned long bytes, const AcccSimSite *site) {
    if (accc_sim_port.pezy)
        accc_sim_port.pezy->enter(bytes, site);
}

ACCC_SIM_INLINE void accc_pz_leave(unsigned long bytes) {
    if (accc_sim_port.pezy)
        accc_sim_port.pezy->leave(bytes);
}

#endif
