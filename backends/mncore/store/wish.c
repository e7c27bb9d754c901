#include "backends/mncore/store/wish.h"

#include <limits.h>
#include <string.h>

/* The other clauses have the numbers of their levels. */
enum { SHADOW_CLAUSE = MN_LEVEL_COUNT };

bool mn_halo_covers(const MnHalo *halo, const MnHalo *other) {
    for (int axis = 0; axis < MN_MAX_RANK; axis++)
        if (halo->below[axis] < other->below[axis] || halo->above[axis] < other->above[axis])
            return false;
    return true;
}

void mn_halo_widen(MnHalo *halo, const MnHalo *other) {
    for (int axis = 0; axis < MN_MAX_RANK; axis++) {
        halo->below[axis] = other->below[axis] > halo->below[axis] ? other->below[axis] : halo->below[axis];
        halo->above[axis] = other->above[axis] > halo->above[axis] ? other->above[axis] : halo->above[axis];
    }
}

static bool read_level(MnWish *wish, int level, const long long *numbers) {
    wish->names_level[level] = true;
    for (int axis = 0; axis < wish->rank; axis++) {
        long long divisor = numbers[axis];
        if (divisor < -1 || divisor > INT_MAX || (divisor > 0 && (divisor & (divisor - 1))))
            return false;
        wish->divisors[level][axis] = (int)divisor;
    }
    return true;
}

static bool read_shadow(MnWish *wish, const long long *numbers) {
    wish->has_shadow = true;
    for (int axis = 0; axis < wish->rank; axis++, numbers += 2) {
        if (numbers[0] < 0 || numbers[1] < 0 || numbers[0] > INT_MAX || numbers[1] > INT_MAX)
            return false;
        wish->shadow.below[axis] = (int)numbers[0];
        wish->shadow.above[axis] = (int)numbers[1];
    }
    return true;
}

bool mn_wish_read(int count, const long long *words, MnWish *wish) {
    if (count < 1 || words[0] < 1 || words[0] > MN_MAX_RANK)
        return false;
    *wish = (MnWish){.rank = (int)words[0]};
    for (int at = 1; at < count;) {
        long long clause = words[at++];
        int length = clause == SHADOW_CLAUSE ? 2 * wish->rank : wish->rank;
        if (clause < 0 || clause > SHADOW_CLAUSE || length > count - at ||
            !(clause == SHADOW_CLAUSE ? read_shadow(wish, words + at) : read_level(wish, (int)clause, words + at)))
            return false;
        at += length;
    }
    return true;
}

void mn_wish_merge(MnWish *wish, const MnWish *later) {
    if (wish->rank != later->rank)
        *wish = (MnWish){.rank = later->rank};
    for (int level = 0; level < MN_LEVEL_COUNT; level++) {
        if (!later->names_level[level])
            continue;
        wish->names_level[level] = true;
        memcpy(wish->divisors[level], later->divisors[level], sizeof wish->divisors[level]);
    }
    if (later->has_shadow)
        wish->shadow = later->shadow;
    wish->has_shadow |= later->has_shadow;
}
