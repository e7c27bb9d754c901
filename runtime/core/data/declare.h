/* The data of declare directives that last as long as their file. A device maps it when it is next used. */
#ifndef ACCC_RUNTIME_CORE_DATA_DECLARE_H
#define ACCC_RUNTIME_CORE_DATA_DECLARE_H

#include "runtime/core/context.h"

/* The context is locked. */
void map_new_declarations(Context *context);
void unmap_declarations(Context *context, const AcccUnit *unit);
/* For a device whose whole present table goes. It maps them all again if it is reopened. */
void forget_all_declarations(Context *context);

#endif
