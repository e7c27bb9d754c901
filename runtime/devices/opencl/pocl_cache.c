#include "runtime/devices/opencl/pocl_cache.h"

#include "runtime/core/support/failure.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHARED_FOLDER "/tmp/pocl"
#define REMEDY "set POCL_CACHE_DIR to another folder"

enum { BYTES_FOR_A_BUILD = 1 << 20, MOST_FRAMES = 128, TEXT_SIZE = PATH_MAX + 256 };

static char crash_note[TEXT_SIZE];
static struct sigaction earlier_on_abort, earlier_on_bus_error;

static bool pocl_is_loaded(void) {
    void *library = dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD);
    return library && dlclose(library) == 0;
}

/* Where PoCL looks, in its order. */
static const char *cache_folder(char folder[PATH_MAX]) {
    const char *own = getenv("POCL_CACHE_DIR"), *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (own)
        snprintf(folder, PATH_MAX, "%s", own);
    else if (caches && *caches)
        snprintf(folder, PATH_MAX, "%s/pocl/kcache", caches);
    else if (home)
        snprintf(folder, PATH_MAX, "%s/.cache/pocl/kcache", home);
    else
        snprintf(folder, PATH_MAX, SHARED_FOLDER "/kcache");
    return folder;
}

/* Returns 0 or an errno. */
static int try_to_write(const char *folder) {
    char path[TEXT_SIZE];
    snprintf(path, sizeof path, "%s/accc-XXXXXX", folder);
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return errno;
    unlink(path);
    int cause = posix_fallocate(file, 0, BYTES_FOR_A_BUILD);
    close(file);
    return cause;
}

char *pocl_cache_problem(void) {
    char folder[PATH_MAX], text[TEXT_SIZE];
    int cause = pocl_is_loaded() ? try_to_write(cache_folder(folder)) : 0;
    if (!cause)
        return NULL;
    snprintf(text, sizeof text, "PoCL cannot write to its cache, %s (%s); " REMEDY, folder, strerror(cause));
    return copy_text(text);
}

static bool is_inside_pocl(void) {
    void *frames[MOST_FRAMES];
    Dl_info caller;
    for (int i = backtrace(frames, MOST_FRAMES) - 1; i >= 0; i--)
        if (dladdr(frames[i], &caller) && strstr(caller.dli_fname, "libpocl"))
            return true;
    return false;
}

/* A bus error, which loading a file that is cut short gives, comes again by itself once this returns. */
static void explain_crash(int number, siginfo_t *info, void *context) {
    (void)context;
    if (is_inside_pocl())
        (void)!write(STDERR_FILENO, crash_note, strlen(crash_note));
    sigaction(number, number == SIGABRT ? &earlier_on_abort : &earlier_on_bus_error, NULL);
    if (info->si_code <= 0)
        raise(number);
}

void pocl_cache_explain_exit(void) {
    if (!*crash_note || !is_inside_pocl())
        return;
    fputs(crash_note, stderr);
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

static void start_watching(void) {
    char folder[PATH_MAX];
    snprintf(crash_note, sizeof crash_note,
             "accc: error: PoCL has stopped the program. Its cache may be damaged or out of space: empty %s, or " REMEDY
             "\n",
             cache_folder(folder));
    is_inside_pocl(); /* The first backtrace loads a library, which a signal handler should not. */
    struct sigaction action = {.sa_sigaction = explain_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGABRT, &action, &earlier_on_abort);
    sigaction(SIGBUS, &action, &earlier_on_bus_error);
}

static bool is_in_anothers_folder(void) {
    char folder[PATH_MAX];
    struct stat status;
    return strcmp(cache_folder(folder), SHARED_FOLDER "/kcache") == 0 && lstat(SHARED_FOLDER, &status) == 0 &&
           status.st_uid != geteuid();
}

void pocl_cache_watch(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!pocl_is_loaded())
        return;
    if (is_in_anothers_folder())
        fail("PoCL would run kernels from " SHARED_FOLDER ", which belongs to another user; " REMEDY);
    pthread_once(&once, start_watching);
}
