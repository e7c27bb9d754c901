/* An assertion that holds evaluates its condition once and lets the region go on; with NDEBUG it does nothing. */
#include "../parts/compare.h"

#include <assert.h>

static int checked(int i) {
    int evaluations = 0;
    assert(++evaluations == 1 && "evaluated once");
    return i + evaluations;
}

#define NDEBUG
#include <assert.h>

static int unchecked(int i) {
    assert(i < 0);
    return i;
}

int main(void) {
    CHECK_FUNCTION(checked);
    CHECK_FUNCTION(unchecked);
}
