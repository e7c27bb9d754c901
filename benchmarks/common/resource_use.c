/* Runs a command, and then prints its CPU seconds and its peak memory. A child of Python would count Python's memory.
 *     resource_use COMMAND... */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

int main(int argc, char **argv) {
    pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        execv(argv[1], argv + 1);
        perror(argv[1]);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage use;
    if (child < 0 || wait4(child, &status, 0, &use) < 0)
        return EXIT_FAILURE;
    printf("used: %.6f s, %ld KiB\n", seconds(use.ru_utime) + seconds(use.ru_stime), use.ru_maxrss);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
