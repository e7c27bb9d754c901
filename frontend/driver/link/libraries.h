/* What a link needs of accc: the runtime, shared or static, and the libraries that go with it. */
#ifndef ACCC_FRONTEND_DRIVER_LINK_LIBRARIES_H
#define ACCC_FRONTEND_DRIVER_LINK_LIBRARIES_H

#include "frontend/driver/host/command.h"

/* Returns false after reporting what -static-libaccc cannot be combined with. */
bool check_static_runtime(const Driver *driver);

/* What follows the objects in a link that another driver does. */
StringList runtime_libraries(const Driver *driver);

/* As command_add_arguments, with those libraries after them, and before any that they must hide. */
void command_add_arguments_and_runtime(Command *command, unsigned roles);

#endif
