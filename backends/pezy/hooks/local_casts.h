/* PZCL reaches local memory by casting a small integer to a pointer. A hook cannot change the address of an access, so
 * in C++ the cast must give the host's address of that memory (<pzc_builtin.h>):
 *     (float *)BASE                     =>   (float *)(AcccPzCast<float *>)BASE
 *     reinterpret_cast<float *>(BASE)   =>   accc_pz_on_host(reinterpret_cast<float *>(BASE)) */
#ifndef ACCC_BACKENDS_PEZY_HOOKS_LOCAL_CASTS_H
#define ACCC_BACKENDS_PEZY_HOOKS_LOCAL_CASTS_H

#include "xcodeml/support/buffer.h"

/* System headers stay as they are. */
void append_with_local_casts(Buffer *out, const char *preprocessed);

#endif
