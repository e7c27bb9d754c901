/* The blob "mncore" of an image: its kernels, in the order of the image's table.
 *
 * It is a sequence of unsigned numbers in LEB128: MN_BLOB_VERSION, the number of kernels, and each kernel with its
 * members in the order of kernel.h. A list starts with its length. A text is 0 for none, or else its length plus one
 * and its bytes. An expression is 0 for none, 1 if its members follow, or else 2 plus the number of one that the
 * kernel already has; they are numbered as they end. */
#ifndef ACCC_BACKENDS_MNCORE_BLOB_H
#define ACCC_BACKENDS_MNCORE_BLOB_H

#include "backends/mncore/kernel.h"
#include "xcodeml/support/buffer.h"

#define MN_BLOB_FORMAT "mncore"

enum { MN_BLOB_VERSION = 1 };
enum { MN_BLOB_NONE, MN_BLOB_NEW_EXPRESSION, MN_BLOB_FIRST_EXPRESSION };

void mn_blob_write(MnKernelList kernels, Buffer *out);

/* The kernels live in the arena, and need nothing of `bytes`. Returns NULL, or what is wrong with the blob. Every
 * number in a kernel that it accepts is in range, and every statement has the operands of its kind. */
const char *mn_blob_read(Arena *arena, const void *bytes, size_t size, MnKernelList *kernels);

#endif
