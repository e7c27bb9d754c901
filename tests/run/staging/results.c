/* Staged data gives the same results. decisions.c checks that these loops are staged at all. */
// with: parts/tiles.c parts/windows.c parts/blocks.c
#include "parts/grids.h"

int main(void) {
    check_tiles();
    check_windows();
    check_blocks();
}
