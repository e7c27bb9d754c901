/* How the running command speaks of itself. */
#ifndef ACCC_XCODEML_SUPPORT_PROGRAM_H
#define ACCC_XCODEML_SUPPORT_PROGRAM_H

/* What a message with no place begins with: a tool's own name, such as accc-tune. The compiler is accc, whatever name
 * it was started by. */
const char *program_name(void);

_Noreturn void program_out_of_memory(void);

#endif
