/* Instructions on the host, for values that are the same in all lanes. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_EVALUATE_H
#define ACCC_BACKENDS_MNCORE_CODE_EVALUATE_H

#include "backends/mncore/code/graph.h"

/* What the machine gives for a node that has inputs, from their cells with signs applied. A mask is 0 or 1. Products
 * are exact before they are rounded, where the machine's are a little short of that. */
MnCell pe_evaluate(PeOpcode opcode, const MnCell inputs[PE_MAX_INPUTS]);

#endif
