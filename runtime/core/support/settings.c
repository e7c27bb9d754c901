#include "runtime/core/support/settings.h"

#include "runtime/core/support/failure.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool setting_text(const char *name, char text[SETTING_SIZE]) {
    const char *value = getenv(name);
    if (!value)
        return false;
    while (isspace((unsigned char)*value))
        value++;
    int length = (int)strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    snprintf(text, SETTING_SIZE, "%.*s", length, value);
    return length > 0;
}

bool setting_is_on(const char *name) {
    char text[SETTING_SIZE];
    return setting_text(name, text) && strcmp(text, "0") != 0;
}

int setting_number(const char *name, int least, int when_unset) {
    char text[SETTING_SIZE], *end;
    if (!setting_text(name, text))
        return when_unset;
    long long value = strtoll(text, &end, 10);
    if (*end || value < least || value > INT_MAX)
        fail("%s is '%s', but must be an integer from %d to %d", name, text, least, INT_MAX);
    return (int)value;
}
