#include "runtime/xmp/world/world.h"

#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/plans.h"
#include "runtime/xmp/communication/remote.h"
#include "runtime/xmp/mapping/object.h"
#include "runtime/xmp/world/machine.h"

#include <stdlib.h>
#include <unistd.h>

World world;

/* Nodes that fail or end talk on this, whatever the others are doing meanwhile. */
static MPI_Comm endings;
static pid_t starter;
static bool has_failed;

static const double PATIENCE_SECONDS = 2;

static void count_nodes(MPI_Comm users) {
    world.users = users;
    MPI_Comm_rank(users, &world.rank);
    MPI_Comm_size(users, &world.size);
}

static void begin(MPI_Comm users) {
    groups_free(); /* An inquiry may have made some, of other nodes. */
    count_nodes(users);
    MPI_Comm_dup(users, &world.communicator);
    MPI_Comm_dup(users, &endings);
    world.is_running = true;
    machine_share();
    remote_listen();
}

static void forget_world(void) {
    remote_stop_listening();
    plans_free();
    groups_free();
    MPI_Comm_free(&world.communicator);
    MPI_Comm_free(&endings);
    world.is_running = false;
}

/* Other nodes may still fetch from this one, so all end together. */
static void end(void) {
    if (!world.is_running)
        return;
    operations_finish_all();
    MPI_Request everyone;
    MPI_Ibarrier(endings, &everyone);
    remote_wait(&everyone);
    forget_world();
}

static void pause_briefly(void) {
    usleep(1000);
}

static bool do_all_end_soon(void) {
    MPI_Request everyone;
    MPI_Ibarrier(endings, &everyone);
    int have_ended = 0;
    for (double limit = MPI_Wtime() + PATIENCE_SECONDS; !have_ended && MPI_Wtime() < limit; pause_briefly())
        MPI_Test(&everyone, &have_ended, MPI_STATUS_IGNORE);
    return have_ended;
}

/* A node that fails alone must leave without MPI_Finalize, which is what makes mpirun stop the others. */
static void finalize_at_exit(int status, void *unused) {
    (void)unused;
    int is_finalized;
    MPI_Finalized(&is_finalized);
    if (is_finalized || getpid() != starter)
        return;
    if (status != 0 && world.is_running) {
        if (!do_all_end_soon())
            return;
        forget_world();
    }
    MPI_Finalize();
}

static int end_in_finalize(MPI_Comm self, int key, void *value, void *state) {
    (void)self, (void)key, (void)value, (void)state;
    end();
    return MPI_SUCCESS;
}

static void start_mpi(void) {
    int is_finalized, level, key;
    MPI_Finalized(&is_finalized);
    if (is_finalized)
        stop("XcalableMP is used after MPI_Finalize");
    if (starter)
        return;
    starter = getpid();
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    on_exit(finalize_at_exit, NULL);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, end_in_finalize, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
}

void world_start(void) {
    if (world.is_running)
        return;
    start_mpi();
    begin(MPI_COMM_WORLD);
}

void world_inquire(void) {
    if (world.size > 0)
        return;
    int is_started, is_finalized;
    MPI_Initialized(&is_started);
    MPI_Finalized(&is_finalized);
    if (is_started && !is_finalized)
        count_nodes(MPI_COMM_WORLD);
    else
        world_start();
}

static bool has_another_reported(double seconds) {
    int has_notice = 0;
    for (double limit = MPI_Wtime() + seconds; !has_notice && MPI_Wtime() < limit; pause_briefly())
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_FAILURE, endings, &has_notice, MPI_STATUS_IGNORE);
    return has_notice;
}

/* A node cannot know who else fails. So each waits its turn, and the first whose turn comes tells the rest. */
bool world_claim_failure(void) {
    if (!world.is_running || has_failed)
        return true;
    has_failed = true;
    double turn = world.rank == 0 ? 0.01 : PATIENCE_SECONDS * (1 + (double)world.rank / world.size);
    if (has_another_reported(turn))
        return false;
    for (int rank = 0; rank < world.size; rank++) {
        MPI_Request notice;
        MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_FAILURE, endings, &notice);
        MPI_Request_free(&notice);
    }
    return true;
}

void accc_xmp_init(int communicator) {
    start_mpi();
    MPI_Comm users = MPI_Comm_f2c(communicator);
    if (world.is_running) {
        enter_function("xmp_init");
        int likeness;
        MPI_Comm_compare(users, world.communicator, &likeness);
        if (likeness == MPI_CONGRUENT) {
            world.users = users;
            return;
        }
        if (objects_exist())
            stop("nodes have already been declared on another communicator; declare them in a function that is "
                 "called after xmp_init");
        end();
    }
    begin(users);
}

void xmp_finalize(void) {
    enter_function("xmp_finalize");
    operations_finish_all();
    group_barrier(group_of_all());
}

void xmp_init_mpi(int *argc, char ***argv) {
    (void)argc, (void)argv;
    world_start();
}

/* Directives may still follow, so MPI itself ends with the program. */
void xmp_finalize_mpi(void) {
    xmp_finalize();
}

void xmp_exit(int status) {
    end();
    exit(status);
}

double xmp_wtime(void) {
    world_inquire();
    return MPI_Wtime();
}

double xmp_wtick(void) {
    world_inquire();
    return MPI_Wtick();
}
