#include "frontend/directives/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours count one each. Case does not count. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = smaller(best, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

bool suggestion_consider(Suggestion *suggestion, const char *candidate) {
    size_t written_length = strlen(suggestion->written), length = strlen(candidate);
    if (written_length > LONGEST_WORD || length > LONGEST_WORD)
        return false;
    int distance = edit_distance(suggestion->written, (int)written_length, candidate, (int)length);
    int tolerance = (int)(length > written_length ? length : written_length) / 3;
    if (distance > tolerance || (suggestion->best && distance >= suggestion->distance))
        return false;
    suggestion->best = candidate;
    suggestion->distance = distance;
    return true;
}

const char *suggestion_hint(Arena *arena, const Suggestion *suggestion) {
    return suggestion->best ? arena_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}
