/* How a program wants an array to be spread over the machine. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_WISH_H
#define ACCC_BACKENDS_MNCORE_STORE_WISH_H

#include <stdbool.h>

enum { MN_MAX_RANK = 7 };
enum { MN_LEVEL_L2B, MN_LEVEL_L1B, MN_LEVEL_MAB, MN_LEVEL_PE, MN_LEVEL_COUNT };

typedef struct MnHalo {
    int below[MN_MAX_RANK], above[MN_MAX_RANK];
} MnHalo;

bool mn_halo_covers(const MnHalo *halo, const MnHalo *other);
void mn_halo_widen(MnHalo *halo, const MnHalo *other);

/* What the clauses l2, l1, mab, pe and shadow ask for an array, in the order of a layout's axes. */
typedef struct MnWish {
    int rank; /* 0 if there is none. */
    bool names_level[MN_LEVEL_COUNT];
    int divisors[MN_LEVEL_COUNT][MN_MAX_RANK]; /* As written, with 0 for MAX. All -1 for a level with no numbers. */
    bool has_shadow;
    MnHalo shadow;
} MnWish;

/* From the words of accc_wish (runtime/include/accc_abi.h). False if they make no sense. */
bool mn_wish_read(int count, const long long *words, MnWish *wish);

/* `later` replaces the clauses that it has. */
void mn_wish_merge(MnWish *wish, const MnWish *later);

#endif
