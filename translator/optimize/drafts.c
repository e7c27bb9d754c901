#include "translator/optimize/drafts.h"

#include "translator/ir/clone.h"
#include "translator/ir/walk.h"

IrFunction *draft_version(const Translation *translation, const IrFunction *kernel) {
    Arena *arena = translation->arena;
    IrBuilder b = ir_detached(builder_for(translation, kernel->body, kernel->loc));
    IrFunction *draft = ARENA_NEW(arena, IrFunction);
    *draft = (IrFunction){.loc = kernel->loc, .body = b.block, .kernel = ARENA_NEW(arena, IrKernel)};
    draft->kernel->sizes = kernel->kernel->sizes;
    Map replacements = {0};
    LIST_FOR (reduction, kernel->kernel->reductions) {
        IrVar *own = ir_new_variable(b, reduction->accumulator->name, reduction->accumulator->type, SOURCE_ASSIGNED);
        own->length = reduction->accumulator->length;
        map_put(arena, &replacements, reduction->accumulator, ir_variable(b, own));
        ir_add_reduction(b, &draft->kernel->reductions, (IrReduction){reduction->operation, own, reduction->target});
    }
    ir_clone_block(b, kernel->body, &replacements);
    return draft;
}

void adopt_draft(IrFunction *kernel, const IrFunction *draft) {
    kernel->body = draft->body;
    kernel->kernel->sizes = draft->kernel->sizes;
    kernel->kernel->gangs_per_unit = draft->kernel->gangs_per_unit;
    kernel->kernel->reductions = draft->kernel->reductions;
}

IrFunction *launch_draft(IrBuilder launcher, const IrFunction *draft) {
    launcher.loc = draft->loc;
    IrFunction *kernel = ir_new_kernel(launcher);
    adopt_draft(kernel, draft);
    ir_emit(launcher, IR_LAUNCH)->callee = kernel;
    return kernel;
}

IrFunction *launch_version_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *draft) {
    IrFunction *version = launch_draft(ir_open_if(*launcher, condition), draft);
    *launcher = ir_open_other(*launcher);
    return version;
}

void rewrite_launches(Translation *translation, LaunchRewriter *rewrite) {
    LIST_FOR (region, translation->module->regions)
        ir_rewrite(builder_for(translation, region->body, region->loc), IR_LAUNCH, rewrite, translation);
}
