/* The bounds of a section in a data clause. Host code needs only their text, but warnings compare them with subscripts.
 */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_DIRECTIVES_SECTION_BOUNDS_H
#define ACCC_FRONTEND_FORTRAN_LOWER_DIRECTIVES_SECTION_BOUNDS_H

#include "frontend/fortran/lower/program.h"

/* Empty unless the operand is a section of a whole array. */
SectionBoundsList fl_section_bounds(FLowering *l, const FStmt *construct, const FExpr *resolved);

#endif
