/* The team's order of running, and each way in which a run can fail. */
#include "check.h"
#include "simulators/fiber/team.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, STACK_SIZE = 128 * 1024 };

static const int order[THREADS] = {2, 0, 3, 1};
static FiberTeam team;
static FiberQueue queue;
static char trace[64];
static int ended_count;
static volatile char *forbidden_page;

static void note(void) {
    trace[strlen(trace)] = (char)('0' + team.thread);
}

static void call(void *const *arguments) {
    (*(void (**)(void))arguments[0])();
}

static void count_end(void) {
    ended_count++;
}

static FiberOutcome run(void (*body)(void)) {
    memset(trace, 0, sizeof trace);
    queue = (FiberQueue){0};
    ended_count = 0;
    fiber_team_enter(&team);
    FiberOutcome outcome = fiber_team_run(&team, &(FiberJob){order, THREADS, call, (void *[]){&body}, count_end, NULL});
    fiber_team_leave(&team);
    CHECK((outcome == FIBERS_FINISHED) == (ended_count == THREADS));
    return outcome;
}

static void yield_once(void) {
    volatile double kept = team.thread + 0.5;
    note();
    fiber_yield(&team);
    CHECK_EQUAL(team.thread + 0.5, kept);
    note();
}

/* The last thread wakes the first two, and then the third ahead of them. */
static void wake_out_of_turn(void) {
    static FiberQueue urgent;
    if (team.thread == order[THREADS - 1]) {
        fiber_wake_all(&team, &queue);
        fiber_wake_first(&team, &urgent);
    } else {
        fiber_wait(&team, team.thread == order[2] ? &urgent : &queue);
    }
    note();
}

static void meet_in_pairs(void) {
    note();
    if (queue.first) {
        queue.first->context.message = 100 + queue.first->thread;
        fiber_wake_all(&team, &queue);
    } else {
        uint64_t message = fiber_wait(&team, &queue);
        CHECK_EQUAL(100 + team.thread, message);
    }
    note();
}

static void wait_forever(void) {
    if (team.thread == 3)
        fiber_wait(&team, &queue);
}

static int recurse(int depth) {
    volatile char frame[256] = {1};
    return depth ? recurse(depth - 1) + frame[0] : 0;
}

static void overflow(void) {
    fiber_yield(&team);
    CHECK(recurse(team.thread == 3 ? 1 << 20 : 10) == 10);
}

static void fault(void) {
    fiber_yield(&team);
    if (team.thread == 0)
        forbidden_page[5] = 1;
}

static void give_up(void) {
    note();
    if (team.thread == 0)
        fiber_abort(&team);
}

static void check_order_of_running(void) {
    CHECK_EQUAL(FIBERS_FINISHED, run(wake_out_of_turn));
    CHECK(strcmp(trace, "1320") == 0);
    CHECK_EQUAL(FIBERS_FINISHED, run(note));
    CHECK(strcmp(trace, "2031") == 0);
    CHECK_EQUAL(FIBERS_FINISHED, run(yield_once));
    CHECK(strcmp(trace, "20312031") == 0);
    CHECK_EQUAL(FIBERS_FINISHED, run(meet_in_pairs));
    CHECK(strcmp(trace, "20023113") == 0);
}

static void check_failures(void) {
    CHECK_EQUAL(FIBERS_DEADLOCKED, run(wait_forever));
    CHECK_EQUAL(FIBERS_OVERFLOWED, run(overflow));
    CHECK_EQUAL(3, team.thread);
    CHECK_EQUAL(FIBERS_FAULTED, run(fault));
    CHECK(team.thread == 0 && team.fault_signal == SIGSEGV && team.fault_address == forbidden_page + 5);
    CHECK_EQUAL(FIBERS_ABORTED, run(give_up));
    CHECK(strcmp(trace, "20") == 0);
}

enum { HANDLED_BY_PROGRAM = 42 };

static void exit_on_fault(int signal) {
    (void)signal;
    _exit(HANDLED_BY_PROGRAM);
}

/* Returns the status of a process that uses the team and then faults outside it. */
static int fault_outside_a_run(void (*handler)(int)) {
    int status = 0;
    if (fork() == 0) {
        signal(SIGSEGV, handler);
        run(note);
        forbidden_page[0] = 1;
        _exit(0);
    }
    wait(&status);
    return status;
}

int main(void) {
    forbidden_page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(fiber_team_create(&team, THREADS, STACK_SIZE));
    CHECK_EQUAL(HANDLED_BY_PROGRAM, WEXITSTATUS(fault_outside_a_run(exit_on_fault)));
    CHECK_EQUAL(SIGSEGV, WTERMSIG(fault_outside_a_run(SIG_DFL)));

    check_order_of_running();
    check_failures();
    check_order_of_running();

    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    check_failures();
    fiber_team_destroy(&team);
    return 0;
}
