/* Has the host compiler resolve the includes and conditions of a C file, for the front end. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_PREPROCESS_H
#define ACCC_FRONTEND_DRIVER_HOST_PREPROCESS_H

#include "frontend/c/c_frontend.h"
#include "frontend/driver/host/command.h"

/* Also writes the dependency file of -MD, if asked to. `messages` gets the errors, and the warnings that compiling the
 * text will not give again; it is for the caller to show, since a file without directives is compiled afresh. */
bool host_preprocess(const Driver *driver, const Input *input, CSource *source, Buffer *messages);

/* Makes a plain -E expand the macros in directives too, where the host compiler can. It goes before the user's options.
 */
void command_expand_directives(Command *command);

#endif
