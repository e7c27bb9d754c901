/* The pieces that the translation builds its calls from. */
#ifndef ACCC_TRANSLATOR_XMP_CALLS_CODE_H
#define ACCC_TRANSLATOR_XMP_CALLS_CODE_H

#include "translator/xmp/writer.h"

#include <accc_xmp_abi.h>

/* Expressions. NULL stands for 0 in a sum, for 1 in a product, and for true in a condition. */
const char *xmp_number(XmpWriter *writer, int number);
const char *xmp_plus(XmpWriter *writer, const char *left, const char *right);
const char *xmp_minus(XmpWriter *writer, const char *left, const char *right);
const char *xmp_times(XmpWriter *writer, const char *left, const char *right);
const char *xmp_both(XmpWriter *writer, const char *left, const char *right);
/* The user's expression as a word, or NULL. */
const char *xmp_word(XmpWriter *writer, const char *integer);
const char *xmp_word_of(XmpWriter *writer, const XmpText *text);
/* XMP_MAX or XMP_MIN of two integers. */
const char *xmp_extreme(XmpWriter *writer, XmpOperator which, const char *a, const char *b);
/* The number of indices in a range. */
const char *xmp_length(XmpWriter *writer, const char *first, const char *last, const char *step);
/* All of a variable, as if a directive had named it there. */
XmpReference xmp_whole(XmpVariable *variable, Location loc);
const char *xmp_bytes_of(XmpWriter *writer, const XmpReference *data);

/* A new temporary that has this value. */
const char *xmp_keep(XmpWriter *writer, const char *word);
/* Adds to a list of words. */
void xmp_push(XmpWriter *writer, StringList *words, const char *word);
void xmp_push_number(XmpWriter *writer, StringList *words, int number);

/* The runtime's code for the type of a variable's elements. */
const char *xmp_type_code(XmpWriter *writer, const XmpVariable *variable);

/* The handle of what a reference names, if anything. */
XmpArgument xmp_object_argument(XmpWriter *writer, const XmpReference *reference);
/* Adds one dimension to the words of a section. */
void xmp_push_subscript(XmpWriter *writer, StringList *section, const XmpSubscript *subscript, int flags);
void xmp_push_loop_index(XmpWriter *writer, StringList *section);
/* The flags that its notation gives each subscript. */
int xmp_notation_flags(const XmpReference *reference);
StringList xmp_section(XmpWriter *writer, const XmpReference *reference);

/* Opens an if in which the section is the executing set. */
void xmp_open_task(XmpWriter *writer, const XmpReference *on, StringList section);

/* The parts of the translation. */

/* declarations.c */
void xmp_write_template_fix(XmpWriter *writer, const XmpDirective *directive);
/* What is added to an index of the array to give that of its template. */
const char *xmp_axis_offset(XmpWriter *writer, const XmpObject *array, int dimension);

/* communication.c */
void xmp_write_communication(XmpWriter *writer, const XmpDirective *directive);
void xmp_write_waits(XmpWriter *writer, const XmpDirective *directive);
void xmp_write_gmove(XmpWriter *writer, const XmpPlace *place);

/* reductions.c */
int xmp_operator_code(const XmpReduction *reduction);
/* The arguments that follow the address of what is reduced: its count, type and size, and the operator. */
#define XMP_REDUCED(writer, reduction)                                      \
    XMP_WORD((writer)->language->count_of((writer), &(reduction)->data)),   \
        XMP_WORD(xmp_type_code((writer), (reduction)->data.name.variable)), \
        XMP_WORD((reduction)->data.name.variable->element_size),            \
        XMP_WORD(xmp_number((writer), xmp_operator_code(reduction)))
void xmp_write_reduction(XmpWriter *writer, const XmpDirective *directive, int flags, const char *id);
void xmp_begin_loop_reductions(XmpWriter *writer, const XmpPlace *place);
void xmp_end_loop_reductions(XmpWriter *writer, const XmpPlace *place, StringList section);

/* ownership.c */

/* This node's indices. Only a cyclic dimension has a period and a width. */
typedef struct XmpPart {
    const char *first, *last, *period, *width;
} XmpPart;

/* This node's share of a range. It has a step only where that changes. */
XmpRange xmp_narrow(XmpWriter *writer, XmpDimension along, XmpRange range);
/* What tells this node's indices from the others in a narrowed range, or NULL if there are no others. */
const char *xmp_narrowed_test(XmpWriter *writer, XmpDimension along, const char *index);
const char *xmp_lower_bound(XmpWriter *writer, XmpDimension along);
const char *xmp_upper_bound(XmpWriter *writer, XmpDimension along);
/* How far a section in a clause of OpenACC reaches past its ends. One that has all of a dimension also has the halo
 * outside the array, as the array's bare name does. An end that is NULL is the array's. NULL if there is no halo. */
const char *xmp_overhang(XmpWriter *writer, const XmpAxis *axis, XmpBounds section, XmpBounds array);
XmpPart xmp_part(XmpWriter *writer, XmpDimension along);
const char *xmp_is_owned(XmpWriter *writer, const XmpPart *part, const char *index);
/* The same for an index that lies between the part's first and last. */
const char *xmp_is_in_cycle(XmpWriter *writer, const XmpPart *part, const char *index);

/* loops.c */
void xmp_write_loop(XmpWriter *writer, const XmpPlace *place);
const XmpLoop *xmp_innermost_tight_loop(const XmpPlace *place, const XmpLoop *loop);
/* 1 or -1 if that is the loop's step, else 0. */
int xmp_unit_step(const XmpLoop *loop);
const char *xmp_loop_step(XmpWriter *writer, const XmpLoop *loop);

/* node_numbers.c */

void xmp_write_kept_numbers(XmpWriter *writer, const XmpPlace *loop);

/* split_loops.c */
void xmp_write_gpu_directive(XmpWriter *writer, const XmpObject *object);

/* This node's iterations of the loop that gpudata divides. Their ends are temporaries. */
typedef struct XmpSplitRange {
    XmpRange own;
    const char *offset;
} XmpSplitRange;

/* Does as xmp_write_inside, so that the place's statement runs once on each side, with that side's iterations. */
void xmp_write_on_sides(XmpWriter *writer, const XmpPlace *place, XmpSplitRange range);

/* array_statements.c */

typedef struct XmpExtent {
    const char *first, *length, *step; /* The step is NULL for 1. */
} XmpExtent;

XmpExtent xmp_extent_of(XmpWriter *writer, const XmpAccess *access, int dimension);
void xmp_write_array_statement(XmpWriter *writer, const XmpPlace *place);

/* statements.c */
/* Puts what has been written before the place, and translates the places in it. */
void xmp_write_inside(XmpWriter *writer, const XmpPlace *place);

#endif
