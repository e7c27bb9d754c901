/* Makes the mistake that its argument names. The comments let errors.sh find the lines. */
#include <openacc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static double a[100];

/* The subscript depends on what the region changes, so no section to copy can be inferred. */
static void clear(double *unmapped) {
#pragma acc parallel loop /* region */
    for (int i = 0; i < 10; i++)
        unmapped[(int)unmapped[i]] = 0;
}

static void in_directives(const char *mistake) {
    double *p = a;
    if (strcmp(mistake, "apart") == 0) {
        static struct {
            int a[4], b[4];
        } pair;
        acc_copyin(pair.a, sizeof pair.a);
        acc_copyin(pair.b, sizeof pair.b);
#pragma acc serial present(pair.b)
        pair.b[0] = 1;
    } else if (strcmp(mistake, "partly") == 0) {
#pragma acc enter data copyin(p[0:50]) /* first */
#pragma acc enter data copyin(p[40:20]) /* second */
    } else if (strcmp(mistake, "present") == 0) {
#pragma acc data present(p[0:10]) /* present */
        p[0] = 1;
    } else if (strcmp(mistake, "update") == 0) {
#pragma acc update self(a) if_present
#pragma acc update self(a) /* update */
    } else if (strcmp(mistake, "memory") == 0) {
#pragma acc enter data create(p[0:1L << 44]) /* memory */
    } else if (strcmp(mistake, "bounds") == 0) {
#pragma acc enter data create(p[0:1L << 62]) /* bounds */
    } else if (strcmp(mistake, "pointer") == 0) {
        clear(p);
    }
}

static int status_of_child(void) {
    acc_create(a, sizeof a);
    if (fork() == 0)
        acc_delete(a, sizeof a);
    int status = 0;
    wait(&status);
    return WEXITSTATUS(status);
}

static void use_after_error(void) {
    acc_is_present(a, 1);
}

int main(int argc, char **argv) {
    const char *mistake = argv[argc - 1];
    atexit(use_after_error);
    in_directives(mistake);
    if (strcmp(mistake, "async") == 0)
        acc_wait(-7);
    if (strcmp(mistake, "null") == 0)
        acc_copyin(NULL, 8);
    if (strcmp(mistake, "free") == 0)
        acc_free(acc_create(a, sizeof a));
    if (strcmp(mistake, "overrun") == 0)
        acc_memcpy_to_device(acc_malloc(8), a, sizeof a);
    if (strcmp(mistake, "remap") == 0)
        acc_map_data(acc_hostptr(acc_create(a, 8)), acc_malloc(8), 8);
    if (strcmp(mistake, "unmap") == 0)
        acc_unmap_data(a);
    if (strcmp(mistake, "number") == 0)
        acc_set_device_num(77, acc_get_device_type());
    if (strcmp(mistake, "type") == 0)
        acc_set_device_type(acc_device_radeon);
    return strcmp(mistake, "fork") == 0 ? status_of_child() : 0;
}
