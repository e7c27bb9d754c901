/* Each mark stands on a line that must draw that warning exactly once. */

void warned(int n, unsigned limit, short *a) {
#pragma acc data copy(a[0 : n]) \
    if (n > 0)
    {
        int unused_in_data; /* unused-variable */
#pragma acc parallel loop
        for (int i = 0; i < n; i++) {
            int unused_in_region; /* unused-variable */
#pragma acc atomic
            a[i] += i < limit; /* sign-compare */
            _Static_assert(__LINE__ == 13, "lines keep their numbers in a region");
        }
    }
#pragma acc wait
    int unused_after; /* unused-variable */
    _Static_assert(__LINE__ == 18, "lines keep their numbers after a region");
}
