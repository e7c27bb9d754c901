/* The PEZY-SC machine, through PZCL. Argument: the binary of the kernels. */
#include "pzcl_session.h"

enum { CITY = 128, CHIP = 8192 };

static void check_numbering(Session *session, int threads) {
    CHECK_SUCCEEDS(run_kernel(session, "identify", threads, 0));
    for (int i = 0; i < threads; i++)
        CHECK(session->words[i] == threads / 8 * 1000000ULL + i / 8 * 10 + i % 8);
    CHECK_EQUAL(0, session->words[threads]);
}

static void check_barriers(Session *session, int threads) {
    static const int unit_sizes[] = {8, 32, CITY, 2048, CHIP, 8, 32, CITY, CHIP}; /* By the kernels' `meet`. */
    for (int barrier = 0; barrier < (int)(sizeof unit_sizes / sizeof *unit_sizes); barrier++) {
        int size = unit_sizes[barrier];
        CHECK_SUCCEEDS(run_kernel(session, "count_unit", threads, 16 * size + barrier));
        for (int i = 0; i < threads; i++) {
            int rest = threads - i / size * size;
            CHECK_EQUAL(rest < size ? rest : size, session->words[i]);
        }
    }
}

static void check_atomics(Session *session) {
    const pzcl_long want[] = {
        (pzcl_long)(CITY * (CITY - 1) / 2) << 32, -2 * CITY, CITY - 1, 1 - CITY, (1LL << 40) - 1, CITY, 0, 0, CITY};
    CHECK_SUCCEEDS(run_kernel(session, "atomics", CITY, 0));
    for (size_t i = 0; i < sizeof want / sizeof *want; i++)
        CHECK_EQUAL(want[i], (pzcl_long)session->words[i]);
}

static void check_fails(Session *session, const char *kernel, pzcl_ulong number, const char *message) {
    CHECK_EQUAL(PZCL_OUT_OF_RESOURCES, run_kernel(session, kernel, CITY, number));
    CHECK(strstr(session->report, kernel) && strstr(session->report, message));
}

static void check_reports(Session *session) {
    check_fails(session, "flush_apart", 0,
                "120 of the 128 threads of chip 0 wait in flush() at parts/pezy_kernels.pzc:");
    check_fails(session, "mix_barriers", 0, "1 of the 8 threads of PE 0 wait in __builtin_pz_sync_lv()");
    check_fails(session, "mix_barriers", 4, "reached a divergent barrier");
    check_fails(session, "sync_level", 6, "the levels are 1 to 5");
    check_fails(session, "follow", (uintptr_t)session->words, "thread 5 of PE 2 wrote address");
    check_fails(session, "big_frame", 3000, "overflowed its stack of 2048 bytes at parts/pezy_kernels.pzc:");
    check_fails(session, "big_frame", 1 << 20, "overflowed its stack");
    check_fails(session, "huge_frame", 0, "overflowed its stack of 2048 bytes at parts/pezy_kernels.pzc:");
}

int main(int argc, char **argv) {
    CHECK_EQUAL(2, argc);
    Session *session = open_session(argv[1], 0);
    check_reports(session);
    check_numbering(session, CITY);
    check_numbering(session, 2 * CHIP + CITY);
    check_barriers(session, CHIP);
    check_barriers(session, 2048 + CITY);
    check_atomics(session);
    CHECK_SUCCEEDS(run_kernel(session, "poll", CITY, 0));
    CHECK_SUCCEEDS(run_kernel(session, "flush_apart", CITY, 1));
    CHECK_SUCCEEDS(run_kernel(session, "big_frame", CITY, 1000));
    close_session(session);
    return 0;
}
