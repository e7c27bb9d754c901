/* Either form as text, for people. */
#ifndef ACCC_TRANSLATOR_IR_DUMP_H
#define ACCC_TRANSLATOR_IR_DUMP_H

#include "translator/ir/ir.h"
#include "xcodeml/support/buffer.h"

void ir_dump(const IrModule *module, Buffer *out);

#endif
