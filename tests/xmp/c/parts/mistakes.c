/* Makes the mistake that its argument names. The comment before each is its name and the message, on 3 nodes. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xmp.h>

#pragma xmp nodes p[*]
#pragma xmp template t[9]
#pragma xmp distribute t[block] onto p
int a[9], whole[9];
#pragma xmp align a[i] with t[i]
#pragma xmp shadow a[1]

static void without_shadow(int bare[9]) {
    // shadow: parameter 'bare' must have the same shadow as 'a', which is passed to it
#pragma xmp align bare[i] with t[i]
}

static void with_larger_blocks(int *wide) {
#pragma xmp template longer[12]
#pragma xmp distribute longer[block] onto p
    // alignment: parameter 'wide' must be distributed like 'a', which is passed to it
#pragma xmp align wide[i] with longer[i]
#pragma xmp shadow wide[1]
}

int main(int argc, char **argv) {
    int two = argc;
    if (strcmp(argv[1], "count") == 0) {
        // count: 'pair' needs 2 nodes, but the program runs on 3
#pragma xmp nodes pair[2]
    } else if (strcmp(argv[1], "lengths") == 0) {
        // lengths: the sections have unequal lengths: 4 for 'whole' and 6 for 'a'; in brackets a section is base:length
#pragma xmp gmove
        whole[0:4] = a[2:3 * two];
    } else if (strcmp(argv[1], "bounds") == 0) {
        // bounds: index 10 is outside 'a', which goes from 0 to 8 there
#pragma xmp gmove
        whole[:] = a[two:9];
    } else if (strcmp(argv[1], "width") == 0) {
        // width: the width 2:2 does not fit the shadow of 'a', which is 1:1 there
#pragma xmp reflect(a) width(two)
    } else if (strcmp(argv[1], "gblock") == 0) {
        int sizes[] = {1, two, 3};
#pragma xmp template uneven[9]
        // gblock: the gblock sizes add up to 6, but template 'uneven' has 9 elements there
#pragma xmp distribute uneven[gblock(sizes)] onto p
    } else if (strcmp(argv[1], "outside") == 0) {
        /* The first node makes no mistake, and waits for the others. */
#pragma xmp task on p[1:2]
        {
            // outside: part of the section of 'a' is on node 1, which does not execute this; that needs 'gmove in'
#pragma xmp gmove
            whole[:] = a[:];
        }
    } else if (strcmp(argv[1], "shadow") == 0) {
        without_shadow(a);
    } else if (strcmp(argv[1], "alignment") == 0) {
        with_larger_blocks(a);
    } else if (strcmp(argv[1], "busy") == 0) {
#pragma xmp task on p[0]
        // busy until the file 'answer' exists
#pragma xmp gmove in
        whole[:] = a[:];
        while (access("answer", F_OK) != 0)
            usleep(10000);
    } else if (strcmp(argv[1], "exit") == 0 && xmp_node_num() == xmp_num_nodes()) {
        exit(7);
    }
#pragma xmp barrier
    return 0;
}
