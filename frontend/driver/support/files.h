/* Whole files and their names. The functions that take diagnostics report their own failures. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_FILES_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_FILES_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

#include <sys/types.h>

/* Appends the file to `contents`. */
bool file_read(Diagnostics *diagnostics, const char *path, Buffer *contents);

/* A reader sees the old file or the whole new one, and a failure leaves no part of it. "-" is standard output.
 * Devices, pipes and symbolic links are written through. */
bool file_write(Diagnostics *diagnostics, const char *path, const char *bytes, size_t size);

/* The same for text on standard output. */
bool file_print(Diagnostics *diagnostics, const char *text);

/* Where that process keeps the new file until it is whole. */
const char *file_draft_path(Arena *arena, const char *path, pid_t writer);

/* Whether `path` is free or a regular file, rather than standard output, a device, a pipe or a link. */
bool file_is_replaceable(const char *path);

/* Removes it only if it is replaceable: `-o /dev/null` must not cost the device. */
void file_remove_output(const char *path);

/* Whether both name one regular file that exists. */
bool file_is_same(const char *path, const char *other_path);

/* "dir/a.b.c" has the base name "a.b.c" and the extension ".c". With no dot, the extension is "". */
const char *path_base_name(const char *path);
const char *path_extension(const char *path);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);

/* "dir" for that one, and "." for a path with no slash. */
const char *path_folder(Arena *arena, const char *path);

#endif
