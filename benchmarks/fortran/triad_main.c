/* Runs triad.f90 on the problem of ../triad.c. */
#include "../common/triad_problem.h"

Triad triad;

int main(int argc, char **argv) {
    return triad_main(argc, argv, triad);
}
