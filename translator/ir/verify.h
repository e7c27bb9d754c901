/* Checks what every pass may assume, so that a mistake of ours stops the compiler instead of changing a program. */
#ifndef ACCC_TRANSLATOR_IR_VERIFY_H
#define ACCC_TRANSLATOR_IR_VERIFY_H

#include "translator/ir/ir.h"

typedef enum IrForm { FORM_LOOP, FORM_MIXED, FORM_KERNEL } IrForm;

/* Aborts with a message that names the pass and the user's line. */
void ir_verify(const IrModule *module, IrForm form, const char *after_pass);

#endif
