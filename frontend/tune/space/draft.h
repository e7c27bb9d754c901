/* The directives of one candidate, and the lines that they become. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_DRAFT_H
#define ACCC_FRONTEND_TUNE_SPACE_DRAFT_H

#include "frontend/tune/space/data/extents.h"

/* Data that stays on the device for a run. */
typedef struct Residence {
    Run run;
    Sections sections;
    VariableList variables;
} Residence;

typedef struct Transfer {
    const Step *step;
    bool is_after, is_to_device;
    const char *section, *condition;
    bool may_be_absent; /* It stands in a procedure that others may call too. */
} Transfer;

typedef enum AmendedPart {
    AMEND_REGION,    /* The new compute construct that starts at the step. */
    AMEND_LOOP,      /* A new loop directive. */
    AMEND_DIRECTIVE, /* The user's own. */
} AmendedPart;

typedef struct Amendment {
    AmendedPart part;
    const Step *step;
    const char *added;  /* Clauses, or NULL. */
    StringList dropped; /* The names of the user's clauses that go. */
    bool drops_directive;
} Amendment;

typedef LIST(Transfer) TransferList;
typedef LIST(Amendment) AmendmentList;

typedef struct Draft {
    Arena *arena;
    Sketch *sketch;
    RunList regions;
    LIST(Residence) residences; /* The outer ones first. */
    VariableList declared;
    TransferList transfers;
    AmendmentList amendments;
} Draft;

/* What its regions do. */
Summary draft_summary(const Draft *draft);

/* Also gives regions their data clauses, and the procedures that they call their routine directives. */
Edits draft_edits(const Draft *draft);

#endif
