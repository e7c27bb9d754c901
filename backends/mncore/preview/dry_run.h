/* The device's side of the backend with no machine behind it, which the compiler runs to see what a launch will do. */
#ifndef ACCC_BACKENDS_MNCORE_PREVIEW_DRY_RUN_H
#define ACCC_BACKENDS_MNCORE_PREVIEW_DRY_RUN_H

#include "backends/mncore/store/store.h"
#include "xcodeml/array_layout.h"

/* Appends the instructions to `listing`, if that is not NULL. Returns NULL, or why the work stopped. */
const char *mn_dry_run(Arena *arena, int generation, Buffer *listing, void (*work)(MnStore *store, void *state),
                       void *state);

/* The one that a program would run on in this environment. */
int mn_chosen_generation(void);
const char *mn_generation_name(int generation);

MnWish mn_wish_of(const ArrayLayout *layout);
bool mn_has_extents(const ArrayLayout *layout);

#endif
