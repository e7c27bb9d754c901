/* The user's link command, with the runtime added. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_LINKER_H
#define ACCC_FRONTEND_DRIVER_LINK_LINKER_H

#include "frontend/driver/host/command.h"

/* `first` are objects and options to go before the user's. With no `output`, the linker picks the name. The linker's
 * messages are appended to `messages`. */
bool linker_run(const Driver *driver, StringList first, const char *output, Buffer *messages);

/* Whether the options ask for a link that cannot include the runtime, which needs the dynamic loader. */
bool linker_is_static(const Options *options);

#endif
