/* The ranks that share a machine, and with it its devices and cores. */
#ifndef ACCC_RUNTIME_XMP_WORLD_MACHINE_H
#define ACCC_RUNTIME_XMP_WORLD_MACHINE_H

/* All ranks call it together, once the world has its communicator. */
void machine_share(void);

int machine_rank_count(void);

#endif
