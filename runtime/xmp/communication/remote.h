/* gmove in and out, which reach nodes that do not execute them. Such a node answers whenever it waits in this library,
 * as it must soon do for the barrier that makes the access legal, or in MPI_Barrier. MPI's windows would need no
 * answer, but all nodes would have to make one together for every array of every program. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_REMOTE_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_REMOTE_H

#include "runtime/xmp/communication/operations.h"
#include "runtime/xmp/communication/storage.h"
#include "runtime/xmp/support/elements.h"

/* `there` selects from the peer's part of the array. */
void remote_read(Operation *operation, const Storage *storage, const Piece *there, void *packed);
void remote_write(Operation *operation, const Storage *storage, const Piece *there, ElementType type,
                  const void *packed);

/* Polls until the operation is complete, or it has warned that this takes long. */
void remote_await_answers(Operation *operation);

void remote_listen(void);
void remote_stop_listening(void);
void remote_poll(void);
/* MPI_Wait, but answers other nodes meanwhile. */
void remote_wait(MPI_Request *request);

#endif
