/* XcodeML, the text form of the tree. Writing a unit and reading it back gives the same program. */
#ifndef ACCC_XCODEML_XML_H
#define ACCC_XCODEML_XML_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/tree.h"

/* Writes the unit's declarations and every symbol and type that they reach. A symbol whose definition is not among the
 * declarations reads back without one, so a copy of a unit with fewer declarations and no text is a valid excerpt. */
void xcodeml_write(const Unit *unit, Buffer *out);

/* `path` names the document in messages. Returns NULL after reporting an error. */
Unit *xcodeml_read(Arena *arena, Diagnostics *diagnostics, const char *path, const char *xml, size_t length);

#endif
