/* More versions of a kernel, among which its launcher chooses. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_DRAFTS_H
#define ACCC_TRANSLATOR_OPTIMIZE_DRAFTS_H

#include "translator/translation.h"

/* A copy of the kernel that is not yet part of the module. */
IrFunction *draft_version(const Translation *translation, const IrFunction *kernel);
void adopt_draft(IrFunction *kernel, const IrFunction *draft);
IrFunction *launch_draft(IrBuilder launcher, const IrFunction *draft);
/* Launches the draft if the condition holds, and moves the builder to where it does not. */
IrFunction *launch_version_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *draft);

/* It must append the launch again. */
typedef void LaunchRewriter(IrBuilder launcher, IrStmt *launch, void *translation);
void rewrite_launches(Translation *translation, LaunchRewriter *rewrite);

#endif
