/* Environment variables. As the standard asks, white space around a value does not count. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_SETTINGS_H
#define ACCC_RUNTIME_CORE_SUPPORT_SETTINGS_H

#include <stdbool.h>

enum { SETTING_SIZE = 64 };

/* Returns false if the variable is unset or blank. */
bool setting_text(const char *name, char text[SETTING_SIZE]);

/* Whether the variable is set to anything but 0. */
bool setting_is_on(const char *name);

/* Fails unless the value is an integer from `least` to INT_MAX. */
int setting_number(const char *name, int least, int when_unset);

#endif
