/* Makes the kernels whose regions call routines in other files.
 *
 * The linker alone knows which objects and archive members make up the program. So a trial link that overlooks
 * undefined symbols gathers their records, and the kernels are translated from the excerpts in them. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_FINISH_H
#define ACCC_FRONTEND_DRIVER_LINK_FINISH_H

#include "frontend/driver/link/record.h"

/* Adds an object per unfinished file. They go before the archives in a link. */
bool finish_kernels(const Driver *driver, StringList *objects);

/* A program runs on a target that all its files with regions were compiled for. It is an error if there is none. */
bool check_shared_target(const Driver *driver, ObjectRecordList records);

#endif
