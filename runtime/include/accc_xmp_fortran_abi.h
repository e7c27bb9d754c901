/* What only translated Fortran passes to the XcalableMP runtime. Objects and modules that users keep depend on every
 * line here: add to it, never change it. The calls are those of the module accc_xmp_abi_1. */
#ifndef ACCC_XMP_FORTRAN_ABI_H
#define ACCC_XMP_FORTRAN_ABI_H

/* A recipe is a list of words that stands for calls of accc_xmp_abi.h, each as one of these and then its arguments.
 *
 *     a list     its length, then its words
 *     a string   its number, from 0, among the strings that come with the recipe
 *     an object  its address, or -n for the nth that the recipe has made
 *
 * A gblock's sizes are a list, and its other arguments are left out. The last step is the shape of the last object,
 * with three words for each dimension: whether it has an upper bound, its lower bound, and the upper. */
enum {
    ACCC_XMP_STEP_AT,
    ACCC_XMP_STEP_NODES,
    ACCC_XMP_STEP_TEMPLATE,
    ACCC_XMP_STEP_BOUNDS,
    ACCC_XMP_STEP_DISTRIBUTE,
    ACCC_XMP_STEP_GBLOCK,
    ACCC_XMP_STEP_ALIGN,
    ACCC_XMP_STEP_SHADOW,
    ACCC_XMP_STEP_SHAPE
};

#endif
