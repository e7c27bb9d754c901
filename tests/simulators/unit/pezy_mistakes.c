/* What the timed PEZY-SC machine reports, and what it must let pass. Arguments: the kernels' binary and source. */
#include "pzcl_session.h"

#include <stdbool.h>

enum { CITY = 128, CHIP = 8192, WITH = 1000 };

/* For the kernels' `meet`. */
enum { FLUSH_PE = 1, FLUSH_L1, FLUSH_L2, FLUSH_L3, FLUSH, SYNC_L1, SYNC_L2, SYNC_L3, SYNC };

static Session *session;
static const char *source_path;

static bool names_line_with(const char *comment) {
    char line[256], place[64];
    int number = 1;
    FILE *source = fopen(source_path, "r");
    CHECK(source);
    snprintf(place, sizeof place, "/* %s */", comment);
    while (fgets(line, sizeof line, source) && !strstr(line, place))
        number++;
    fclose(source);
    int length = snprintf(place, sizeof place, "pezy_mistakes.pzc:%d", number);
    const char *found = strstr(session->report, place);
    return found && strchr(" :,", found[length]);
}

static void check_error(pzcl_int status, const char *text, const char *comment) {
    CHECK_EQUAL(PZCL_OUT_OF_RESOURCES, status);
    CHECK(strstr(session->report, text));
    CHECK(names_line_with(comment));
}

static void check_missing_flush(pzcl_int status, const char *first, const char *second) {
    check_error(status, "missing flush", first);
    CHECK(names_line_with(second));
}

static pzcl_int hand_over(int pe, int barriers) {
    return run_kernel(session, "hand_over", CHIP, (pzcl_ulong)barriers * WITH + pe);
}

/* The further apart two PEs are, the more it takes. Without a barrier either may come first. */
static void check_levels(void) {
    static const struct {
        int pe, enough[3], too_little[4];
        const char *advice;
    } cases[] = {
        {2, {FLUSH_L1, FLUSH_L2, FLUSH}, {0, FLUSH_PE, SYNC_L1, SYNC}, "flush_L1()"},
        {4, {FLUSH_L2, FLUSH_L1 + 10 * SYNC_L2, FLUSH}, {0, FLUSH_L1, SYNC_L2, SYNC_L2 + 10 * FLUSH_L1}, "flush_L2()"},
        {16, {FLUSH_L3, FLUSH_L2 + 10 * SYNC_L3, FLUSH}, {0, FLUSH_L2, SYNC_L3, FLUSH_L1 + 10 * SYNC}, "flush()"},
        {256, {FLUSH, FLUSH_L3 + 10 * SYNC, SYNC + 10 * FLUSH}, {0, FLUSH_L3, SYNC, FLUSH_L2 + 10 * SYNC}, "flush()"},
    };
    CHECK_SUCCEEDS(hand_over(1, SYNC_L1));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int j = 0; j < 3; j++) {
            CHECK_SUCCEEDS(hand_over(cases[i].pe, cases[i].enough[j]));
            CHECK_EQUAL(2, session->words[1]);
        }
        for (int j = 0; j < 4; j++) {
            check_missing_flush(hand_over(cases[i].pe, cases[i].too_little[j]), "gives", "takes");
            CHECK(strstr(session->report, cases[i].advice));
        }
    }
}

static pzcl_int run_in_city(const char *kernel, pzcl_ulong number) {
    return run_kernel(session, kernel, CITY, number);
}

static void check_other_conflicts(void) {
    check_missing_flush(run_in_city("overwrite", SYNC * WITH + 5), "writes first", "writes second");
    CHECK_SUCCEEDS(run_in_city("overwrite", FLUSH_L2 * WITH + 5));
    CHECK_SUCCEEDS(run_in_city("overwrite", 5));
    for (int pe = 2; pe < 16; pe++)
        check_missing_flush(run_in_city("reuse", pe), "reads the old value", "writes the new value");
    CHECK_SUCCEEDS(run_in_city("reuse", SYNC * WITH + 5));
    check_missing_flush(run_in_city("start_counter", SYNC * WITH + 5), "starts the counter", "counts");
    CHECK_SUCCEEDS(run_in_city("start_counter", FLUSH * WITH + 5));
    check_missing_flush(run_in_city("hand_over_variable", SYNC * WITH + 5), "gives the variable", "takes the variable");
    CHECK_SUCCEEDS(run_in_city("hand_over_variable", FLUSH * WITH + 5));
    check_error(run_in_city("keep_old_line", 0), "missing flush", "reads its old line");
    check_missing_flush(run_in_city("share_word", 2), "writes a byte", "reads a byte");
    CHECK_SUCCEEDS(run_in_city("share_word", 0));
    CHECK_SUCCEEDS(run_in_city("agree", 0));
}

static void check_kernel_end(void) {
    const int too_little[] = {0, SYNC, FLUSH_L2};
    for (int i = 0; i < 3; i++)
        check_error(run_in_city("end_early", too_little[i]), "the kernel must end in flush()", "stays in the caches");
    CHECK_SUCCEEDS(run_in_city("end_early", FLUSH));
}

static void check_bounds(void) {
    check_error(run_in_city("write_at", WORDS), "is in no buffer", "writes anywhere");
    check_error(run_in_city("read_at", WORDS + 32), "is in no buffer", "reads anywhere");
    check_error(run_in_city("read_at", 1ULL << 40), "is not in this device's memory", "reads anywhere");
    CHECK_SUCCEEDS(run_in_city("write_at", WORDS - 1));
}

static void check_launch(void) {
    check_error(run_in_city("skip_barrier", 3), "127 of the 128 threads of city 0 wait in sync_L2()", "is skipped");
    CHECK_EQUAL(PZCL_INVALID_GLOBAL_WORK_SIZE, run_kernel(session, "write_at", CITY + 8, 0));
    CHECK(strstr(session->report, "multiple of 128") && names_line_with("is defined"));
    CHECK_EQUAL(0, session->words[0]);
}

static pzcl_int run_with_stack(const char *name, size_t stack_size, pzcl_ulong number) {
    pfnPezyExtSetPerThreadStackSize set_stack_size = pzclGetExtensionFunctionAddress("pezy_set_per_thread_stack_size");
    pzcl_kernel kernel = pzclCreateKernel(session->program, name, NULL);
    CHECK_SUCCEEDS(set_stack_size(kernel, stack_size));
    return run_and_release(session, kernel, CITY, number);
}

static void check_local_memory(void) {
    CHECK_SUCCEEDS(run_in_city("recurse", 4));
    check_error(run_in_city("recurse", 8), "overflowed its stack of 2048 bytes", "has a frame");
    check_error(run_with_stack("recurse", 1024, 4), "overflowed its stack of 1024 bytes", "has a frame");
    CHECK_SUCCEEDS(run_with_stack("use_local_memory", 1024, 8192));
    for (int thread = 0; thread < CITY; thread++)
        CHECK_EQUAL(thread ^ 1, session->words[thread]);
    check_error(run_with_stack("use_local_memory", 1024, 8184), "that the stacks take", "writes local memory");
    check_error(run_in_city("use_local_memory", 8192), "that the stacks take", "writes local memory");
}

int main(int argc, char **argv) {
    CHECK_EQUAL(3, argc);
    setenv("ACCC_SIM", "timed", 1);
    session = open_session(argv[1], 0);
    source_path = argv[2];
    check_levels();
    check_other_conflicts();
    check_kernel_end();
    check_launch();
    check_bounds();
    check_local_memory();
    close_session(session);
    return 0;
}
