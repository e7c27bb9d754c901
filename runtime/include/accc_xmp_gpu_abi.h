/* What translated XMP/GPU code calls. It follows accc_xmp_abi.h, and keeps the same rules. */

/* Each node takes so many devices, or with ACCC_XMP_ANY_EXTENT its part of those on its machine. */
void accc_xmp_gpunodes(AcccXmpObject * /* nodes */, AcccXmpWord /* devices */);

/* Splits one dimension of a distributed template. The shares are reals, which are read at each use. */
void accc_xmp_gpudata(AcccXmpObject *, AcccXmpWord /* dimension */, const void * /* shares */,
                      AcccXmpWord /* their count, or -1 if unknown */, AcccXmpWord /* bytes of each */);
void accc_xmp_gpudata_auto(AcccXmpObject *, AcccXmpWord /* dimension */);

/* A loop on such a template starts with this node's iterations along that dimension, as from accc_xmp_narrow. Then it
 * names the split arrays that it uses and the variables that it reduces. */
void accc_xmp_split_begin(AcccXmpObject *, AcccXmpWord /* offset */, AcccXmpWord /* first */, AcccXmpWord /* last */,
                          AcccXmpWord /* step */);
void accc_xmp_split_use(AcccXmpObject * /* array */);
void accc_xmp_split_reduce(void *, AcccXmpWord /* count */, AcccXmpWord /* type */, AcccXmpWord /* size */,
                           AcccXmpWord /* operator */);

/* Makes the next device or the host current, and gives the first and last of its iterations, for one compute region to
 * run. Returns 0 instead once all have finished. */
AcccXmpWord accc_xmp_split_next(AcccXmpWord * /* ends */);
