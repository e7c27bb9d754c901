/* Putting together and running commands of the host compiler. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_COMMAND_H
#define ACCC_FRONTEND_DRIVER_HOST_COMMAND_H

#include "frontend/driver/driver.h"
#include "frontend/driver/support/process.h"
#include "frontend/driver/support/words.h"
#include "xcodeml/support/buffer.h"

typedef struct Command {
    const Driver *driver;
    bool is_fortran;      /* It is for ACCC_FC, and not for ACCC_CC. */
    StringList words;     /* Those after the compiler's name. */
    const char *language; /* Of the -x in force, or NULL. */
    Redirections redirections;
} Command;

Command command_new(const Driver *driver);
/* For a Fortran source. It starts with _OPENACC and our openacc module, which must hide gfortran's own. */
Command command_new_fortran(const Driver *driver);
/* For a command that takes all the inputs: the Fortran compiler is the one that knows both languages. */
Command command_new_for_all_inputs(const Driver *driver);
void command_add(Command *command, StringList words);

/* _OPENACC and the folder of openacc.h, and the like for -fxmp. They go first, so that the user's options have the last
 * word. */
void command_add_openacc(Command *command);

/* The user's arguments that have one of the roles, in order. A translated input appears as its object. */
void command_add_arguments(Command *command, unsigned roles);
void command_add_argument(Command *command, const Argument *argument);
void command_add_input(Command *command, const Input *input);

/* Makes the text its standard input and its source, so that no temporary name ends up in an object. */
bool command_add_text(Command *command, const Buffer *text, const char *language);

/* Keeps the colours that holding back its messages would lose. */
void command_keep_colors(Command *command);

/* From now on its standard error is appended to `messages` instead of being shown. */
void command_hold_messages(Command *command, Buffer *messages);

/* Both return whether it succeeded. The second appends its standard output to `output`. */
bool command_run(Command *command);
bool command_read_output(Command *command, Buffer *output);

void show_messages(const Buffer *messages);

#endif
