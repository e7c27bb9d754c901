/* xmp-random FIRST_SEED LAST_SEED */
#include "model.h"
#include "trials.h"
#include "xmp.h"

#include <stdio.h>
#include <stdlib.h>

static void (*const trials[])(void) = {try_gmove, try_remote_gmove, try_reflect, try_reduce_shadow, try_loop};
static void (*const library_trials[])(void) = {try_matrices, try_subscripts, try_masks, try_sort};

int main(int argc, char **argv) {
    own_rank = xmpc_all_node_num();
    rank_count = xmp_all_num_nodes();
    if (argc != 3 || rank_count > MAX_NODES) {
        fprintf(stderr, "usage: mpirun -np 1..%d xmp-random FIRST_SEED LAST_SEED\n", MAX_NODES);
        return 2;
    }
    for (unsigned seed = strtoul(argv[1], NULL, 10); seed <= strtoul(argv[2], NULL, 10); seed++) {
        seed_with(seed);
        for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
            trials[i]();
        library_trials[seed % (sizeof library_trials / sizeof *library_trials)]();
    }
    return 0;
}
