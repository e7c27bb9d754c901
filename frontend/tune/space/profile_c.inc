/* No header is included here, since the program's own feature macros and names come after this. */
extern int accc_tune_gettime(int, long *) __asm__("clock_gettime");
extern int accc_tune_setitimer(int, const long *, void *) __asm__("setitimer");
extern void *accc_tune_signal(int, void (*)(int)) __asm__("signal");
extern char *accc_tune_getenv(const char *) __asm__("getenv");
extern void *accc_tune_fopen(const char *, const char *) __asm__("fopen");
extern int accc_tune_fprintf(void *, const char *, ...) __asm__("fprintf");
extern int accc_tune_fclose(void *) __asm__("fclose");

enum { ACCC_TUNE_IDLE, ACCC_TUNE_TIMED, ACCC_TUNE_SAMPLED };
static struct {
    long entries, since;
    volatile long nanoseconds;
    volatile int state;
} accc_tune_counters[LOOPS + 1];
static __thread int accc_tune_runs;

static long accc_tune_now(void) {
    enum { THREAD_CLOCK = 3 };
    long time[2];
    accc_tune_gettime(THREAD_CLOCK, time);
    return time[0] * 1000000000L + time[1];
}

__attribute__((unused)) static void accc_tune_enter(int k) {
    accc_tune_runs = 1;
    if (++accc_tune_counters[k].entries > 64) {
        accc_tune_counters[k].state = ACCC_TUNE_SAMPLED;
        return;
    }
    accc_tune_counters[k].state = ACCC_TUNE_TIMED;
    accc_tune_counters[k].since = accc_tune_now();
}

static void accc_tune_leave(int k) {
    if (accc_tune_counters[k].state == ACCC_TUNE_TIMED)
        accc_tune_counters[k].nanoseconds += accc_tune_now() - accc_tune_counters[k].since;
    accc_tune_counters[k].state = ACCC_TUNE_IDLE;
    accc_tune_runs = 0;
}

/* The timers that count processor time tick too slowly for a program of a few milliseconds. */
static void accc_tune_sample(int k) {
    enum { REAL_TIMER = 0 };
    long now = accc_tune_now(), timer[] = {0, 0, 0, 0};
    for (k = 1; k < LOOPS + 1; k++)
        if (accc_tune_counters[k].state == ACCC_TUNE_SAMPLED)
            accc_tune_counters[k].nanoseconds += now - accc_tune_counters[0].since;
    accc_tune_counters[0].since = now;
    timer[3] = now < 10000000000L ? 50 + now / 1000000 : 10000;
    accc_tune_setitimer(REAL_TIMER, timer, (void *)0);
}

__attribute__((constructor)) static void accc_tune_start(void) {
    enum { ALARM_SIGNAL = 14 };
    accc_tune_signal(ALARM_SIGNAL, accc_tune_sample);
    accc_tune_sample(0);
}

__attribute__((destructor)) static void accc_tune_report(void) {
    static int counter[LOOPS + 1];
    const char *path = accc_tune_getenv("ACCC_TUNE_PROFILE");
    void *file = path ? accc_tune_fopen(path, "w") : (void *)0;
    int k;
    if (!file)
        return;
@
    for (k = 1; k < LOOPS + 1; k++)
        accc_tune_leave(k);
    accc_tune_counters[0].entries = 1;
    accc_tune_counters[0].nanoseconds = accc_tune_now();
    accc_tune_fprintf(file, "total %lde-9\n", accc_tune_counters[0].nanoseconds);
    for (k = 0; k < LOOPS; k++)
        accc_tune_fprintf(file, "%d %ld %lde-9\n", k, accc_tune_counters[counter[k]].entries,
                          accc_tune_counters[counter[k]].nanoseconds);
    accc_tune_fclose(file);
}
#line 1
