/* The clauses of a directive that the host picks among when it runs. */
#ifndef ACCC_TRANSLATOR_HOST_CHOICES_H
#define ACCC_TRANSLATOR_HOST_CHOICES_H

#include "translator/acc/outline.h"

typedef struct Choice {
    const char *device_type; /* NULL in the last choice, which is for all other devices. */
    const Clause *clause;    /* Or NULL. */
} Choice;

typedef LIST(Choice) ChoiceList;

/* The clause of a kind for each device type that a directive names. There is one choice if none depends on that. */
ChoiceList clause_choices(Arena *arena, const Construct *construct, ClauseKind kind);

typedef struct Waits {
    LIST(const Node *) queues;
    const Node *device; /* Or NULL. */
    bool is_for_all;
} Waits;

/* What a wait clause asks for together with the others of its device type. */
Waits waits_with(Arena *arena, const Directive *directive, const Clause *wait);

/* The device types that an init, shutdown or set directive acts on in turn. NULL stands for no type in particular. */
StringList selected_device_types(Arena *arena, const Directive *directive);

#endif
