/* What the kernel unit and the table of images, which may be two files, must agree on. */
#ifndef ACCC_BACKENDS_COMMON_IMAGE_TABLE_H
#define ACCC_BACKENDS_COMMON_IMAGE_TABLE_H

#include "backends/common/printer.h"

/* Prints host code, with names that are those of the target's image. */
Printer image_printer(Arena *arena, const TargetFacts *target, bool line_markers);

/* Of an array that the kernel unit of the module `symbol` defines for the printer's image. */
const char *image_array_declaration(Printer *printer, const char *symbol, const char *type, const char *name);

#endif
