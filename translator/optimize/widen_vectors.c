/* Gives a kernel with SIMD loops a version for each width of vector registers, so that one program runs on every
 * processor of its architecture, and fast on each. The widest registers help only where arithmetic is the limit, and
 * each version takes time to compile. */
#include "translator/ir/walk.h"
#include "translator/optimize/processor_passes.h"

void widen_vectors(Translation *translation, IrFunction *kernel) {
    const TargetFacts *target = translation->target;
    if (!target->common_vector_size || translation->options->is_quiet || kernel->kernel->is_helper)
        return;
    IrStmtList counts = ir_find_all(translation->arena, kernel->body, IR_COUNT);
    bool has_simd_loop = false;
    LIST_FOR (count, counts)
        has_simd_loop |= count->loop != NULL;
    if (!has_simd_loop)
        return;
    kernel->kernel->vector_size = kernel->kernel->is_dense ? target->widest_vector_size : target->common_vector_size;
    report_info(translation, kernel->loc, "the kernel uses vectors of up to %d bits where the processor has them",
                8 * kernel->kernel->vector_size);
}
