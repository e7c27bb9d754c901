/* Draws the outline of the host code (xcodeml/host_flow.h). */
#ifndef ACCC_FRONTEND_C_HOST_FLOW_H
#define ACCC_FRONTEND_C_HOST_FLOW_H

#include "frontend/c/token.h"
#include "xcodeml/tree.h"

/* `tokens` are those that the unit's tree was parsed from. */
void outline_host_flow(Unit *unit, const TokenList *tokens, bool has_openmp);

#endif
