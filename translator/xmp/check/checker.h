/* What the checks share. */
#ifndef ACCC_TRANSLATOR_XMP_CHECK_CHECKER_H
#define ACCC_TRANSLATOR_XMP_CHECK_CHECKER_H

#include "translator/xmp/objects.h"

/* Reports an error, and is false. */
#define XMP_REFUSE(xmp, ...) (diag_error((xmp)->diagnostics, __VA_ARGS__), false)

#define XMP_KIND_BIT(kind) (1U << XMP_OBJECT_##kind)

/* Sets the name's object, which must be of one of the `kinds`. Returns NULL after an error. */
XmpObject *xmp_resolve(const XmpUnit *xmp, const XmpPlace *place, XmpName *name, unsigned kinds);

/* The same for nodes or a distributed template, with no subscripts or one for each dimension. */
XmpObject *xmp_resolve_section(const XmpUnit *xmp, const XmpPlace *place, XmpReference *section);

/* Whether `count` of `what` suit something of that rank. */
bool xmp_check_rank(const XmpUnit *xmp, const XmpName *name, int rank, int count, const char *what);

/* Returns NULL after an error. */
XmpObject *xmp_aligned_array(const XmpUnit *xmp, const XmpName *name);

/* Of one dimension of a template. */
void xmp_check_bounds(const XmpUnit *xmp, const XmpSubscript *bounds);
void xmp_check_sizes(const XmpUnit *xmp, const XmpSubscript *gblock);

/* Another directive describes the object. It must be in the object's own scope. */
bool xmp_is_in_own_scope(const XmpUnit *xmp, const XmpPlace *place, const XmpName *name, const XmpObject *object);
void xmp_extend_to(XmpObject *object, const XmpPlace *place);

void xmp_check_gpunodes(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject);
void xmp_check_gpudata(XmpUnit *xmp, const XmpPlace *place, XmpReference *subject);
/* After the statements. */
void xmp_check_split_uses(const XmpUnit *xmp);

void xmp_check_declarations(XmpUnit *xmp);
void xmp_check_statement(const XmpUnit *xmp, const XmpPlace *place);
void xmp_check_loop(const XmpUnit *xmp, const XmpPlace *place);

#endif
