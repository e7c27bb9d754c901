/* The names that cc gives to what it writes. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_OUTPUTS_H
#define ACCC_FRONTEND_DRIVER_HOST_OUTPUTS_H

#include "frontend/driver/host/command.h"

/* The input's base name with another extension. */
const char *default_output(const Driver *driver, const Input *input, const char *extension);

/* The object or assembly that -c or -S makes of the input, or NULL. */
const char *compile_output(const Driver *driver, const Input *input);

/* Where -MD writes the input's rules. */
const char *dependency_file(const Driver *driver, const Input *input);

/* Makes the command write assembly under -S, and an object otherwise. With no `output`, it only checks. */
void command_add_output(Command *command, const char *output);

/* Left to itself, a compiler would name these after a temporary output: the file and the rule of -MD, and side files
 * such as coverage notes. The second is for GCC alone. */
void command_name_dependencies(Command *command, const Input *input);
void command_name_side_files(Command *command, const char *source_path);

#endif
