#include "simulators/fiber/faults.h"

#include <pthread.h>
#include <stdbool.h>

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
enum { SIGNAL_COUNT = sizeof fault_signals / sizeof *fault_signals };

/* The handlers stay from the first trap on, so this code must never be unloaded. Swapping them around each launch would
 * race with the other simulator, which has its own copy of this file. */
static pthread_once_t installation = PTHREAD_ONCE_INIT;
static struct sigaction outer_actions[NSIG];

/* The other models may allocate on a thread's first access, which a signal handler must not. */
static _Thread_local FaultTrap *current_trap __attribute__((tls_model("initial-exec")));

static void pass_on(int signal, siginfo_t *info, void *context) {
    const struct sigaction *outer = &outer_actions[signal];
    bool has_handler = outer->sa_handler != SIG_DFL && outer->sa_handler != SIG_IGN;
    if (!has_handler || (outer->sa_flags & SA_RESETHAND))
        sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (!has_handler)
        (void)raise(signal);
    else if (outer->sa_flags & SA_SIGINFO)
        outer->sa_sigaction(signal, info, context);
    else
        outer->sa_handler(signal);
}

static void on_fault(int signal, siginfo_t *info, void *context) {
    bool was_sent = info->si_code <= 0;
    if (current_trap && !was_sent)
        current_trap->catch_fault(current_trap->data, signal, info->si_addr);
    pass_on(signal, info, context);
}

static void install_handlers(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(fault_signals[i], &action, &outer_actions[fault_signals[i]]);
}

/* Worker threads often block every signal, and a blocked fault ends the process. */
static void unblock_faults(sigset_t *outer_mask) {
    sigset_t faults;
    sigemptyset(&faults);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaddset(&faults, fault_signals[i]);
    pthread_sigmask(SIG_UNBLOCK, &faults, outer_mask);
}

void fault_trap_set(FaultTrap *trap) {
    pthread_once(&installation, install_handlers);
    sigaltstack(&(stack_t){.ss_sp = trap->stack, .ss_size = trap->stack_size}, &trap->outer_stack);
    unblock_faults(&trap->outer_mask);
    current_trap = trap;
}

void fault_trap_clear(FaultTrap *trap) {
    current_trap = NULL;
    pthread_sigmask(SIG_SETMASK, &trap->outer_mask, NULL);
    sigaltstack(&trap->outer_stack, NULL);
}
