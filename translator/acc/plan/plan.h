/* What the host must hand the runtime for each directive: the items and arguments of accc_abi.h, in no language yet. */
#ifndef ACCC_TRANSLATOR_ACC_PLAN_PLAN_H
#define ACCC_TRANSLATOR_ACC_PLAN_PLAN_H

#include "translator/acc/acc_unit.h"
#include "translator/acc/range.h"

/* Each of these is the ABI's constant of the same name after ACCC_. The order gives its value, or for a flag its bit.
 */
#define ITEM_ACTIONS(X) \
    X(COPY)             \
    X(COPYIN)           \
    X(COPYOUT)          \
    X(CREATE)           \
    X(PRESENT)          \
    X(NO_CREATE)        \
    X(DELETE) X(ATTACH) X(DETACH) X(UPDATE_DEVICE) X(UPDATE_SELF) X(LINK) X(FIRSTPRIVATE) X(DESCRIPTOR) X(RESERVE)
#define ITEM_FLAGS(X) \
    X(ZERO)           \
    X(IMPLICIT)       \
    X(NEVER_WRITTEN) X(IF_PRESENT) X(FINALIZE) X(REDUCED) X(WHOLE) X(DERIVED_TYPE) X(MUST_BE_ABSENT) X(REST_UNUSED)
#define PASSINGS(X) X(BY_VALUE) X(BY_POINTER) X(BY_OBJECT) X(BY_VALUE_UNLESS_PRESENT) X(BY_DEVICE_POINTER)

#define AS_ENUM(id) ACTION_##id,
typedef enum ItemAction { ITEM_ACTIONS(AS_ENUM) ACTION_COUNT } ItemAction;
#undef AS_ENUM
#define AS_ENUM(id) FLAG_##id,
typedef enum ItemFlag { ITEM_FLAGS(AS_ENUM) FLAG_COUNT } ItemFlag;
#undef AS_ENUM
#define AS_ENUM(id) PASS_##id,
typedef enum Passing { PASSINGS(AS_ENUM) } Passing;
#undef AS_ENUM

typedef struct Plan Plan;

typedef struct Item {
    const Plan *plan;
    int index;
    const Naming *naming; /* NULL if no clause asked for it. */
    ItemAction action;
    bool flags[FLAG_COUNT];
    Range range;
    const struct Item *extends_over; /* A section past the object, at whose end this item ends; or NULL. */
    bool gives_pointer;              /* The runtime gets the address of the holder, to attach it. */
    /* Pointers on the way to the holder that may be null, from the variable outwards. Then the item is empty. */
    LIST(const Node *) guards;
} Item;

typedef struct Argument {
    const Capture *capture;
    const Node *variable;
    Passing passing;
    const Item *item; /* Of this directive or of one around it in the same function, or NULL. */
} Argument;

struct Plan {
    const Construct *construct;
    const Region *region; /* Of a compute construct. */
    LIST(Item *) items;
    int local_item_count; /* The first ones, which a region needs even if it runs on the calling thread. */
    LIST(Argument) arguments;
    LIST(int32_t) footprint; /* The words of accc_footprint_abi.h, or none. */
    bool lasts_for_program;  /* Of a declare directive. */
};

/* Returns a plan per construct of the outline, by its index. `disabled` has the NAME of each -fno-acc-NAME. */
const Plan *plan_directives(const AccUnit *acc, StringList disabled);

#endif
