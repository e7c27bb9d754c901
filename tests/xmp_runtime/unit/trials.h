/* Each trial draws arrays and an operation, and compares the result with the serial copy's. */
#ifndef ACCC_TESTS_XMP_TRIALS_H
#define ACCC_TESTS_XMP_TRIALS_H

void try_gmove(void);
void try_remote_gmove(void);
void try_reflect(void);
void try_reduce_shadow(void);
void try_loop(void);
void try_matrices(void);
void try_subscripts(void);
void try_masks(void);
void try_sort(void);

#endif
