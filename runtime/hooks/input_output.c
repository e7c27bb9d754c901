/* Input and output through the C library. */
#include "runtime/hooks/hooks.h"

#include <printf.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/types.h>

enum { MOST_PRINTED_VALUES = 64 };

WRAP(fwrite, size_t, const void *from, size_t size, size_t count, FILE *file) {
    READS(from, size * count);
    return __real_fwrite(from, size, count, file);
}

WRAP(write, ssize_t, int file, const void *from, size_t size) {
    READS(from, size);
    return __real_write(file, from, size);
}

WRAP(pwrite, ssize_t, int file, const void *from, size_t size, off_t offset) {
    READS(from, size);
    return __real_pwrite(file, from, size, offset);
}

WRAP(puts, int, const char *text) {
    READS(text, string_size(text, SIZE_MAX));
    return __real_puts(text);
}

WRAP(fputs, int, const char *text, FILE *file) {
    READS(text, string_size(text, SIZE_MAX));
    return __real_fputs(text, file);
}

WRAP(fread, size_t, void *to, size_t size, size_t count, FILE *file) {
    count = __real_fread(to, size, count, file);
    WRITES(to, size * count);
    return count;
}

WRAP(read, ssize_t, int file, void *to, size_t size) {
    ssize_t count = __real_read(file, to, size);
    WRITES(to, count > 0 ? (size_t)count : 0);
    return count;
}

WRAP(pread, ssize_t, int file, void *to, size_t size, off_t offset) {
    ssize_t count = __real_pread(file, to, size, offset);
    WRITES(to, count > 0 ? (size_t)count : 0);
    return count;
}

WRAP(fgets, char *, char *to, int size, FILE *file) {
    char *line = __real_fgets(to, size, file);
    if (line)
        WRITES(line, string_size(line, (size_t)size));
    return line;
}

static bool has_string_precision(const char *format) {
    for (const char *next = format; *next; next++)
        if (*next == '.' && next[1 + strspn(next + 1, "0123456789*$")] == 's')
            return true;
    return false;
}

/* The caller has loaded the numbers itself, which leaves the strings. One with a precision need not end in a NUL. */
static void read_printed_strings(const char *format, va_list given, const void *caller) {
    int types[MOST_PRINTED_VALUES];
    size_t count = parse_printf_format(format, MOST_PRINTED_VALUES, types);
    size_t limit = has_string_precision(format) ? 1 : SIZE_MAX;
    va_list values;
    va_copy(values, given);
    for (size_t i = 0; i < count && i < MOST_PRINTED_VALUES; i++) {
        if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) {
            (void)va_arg(values, long double);
        } else if (types[i] == PA_DOUBLE) {
            (void)va_arg(values, double);
        } else {
            const char *text = va_arg(values, const char *);
            if (types[i] == PA_STRING && text)
                tell(ACCC_HOST_READS, text, string_size(text, limit), caller);
        }
    }
    va_end(values);
}

#define PRINT(format, call)                       \
    va_list values;                               \
    va_start(values, format);                     \
    read_printed_strings(format, values, CALLER); \
    int count = call;                             \
    va_end(values);                               \
    return count

int __vfprintf_chk(FILE *file, int flag, const char *format, va_list values);

WRAP(printf, int, const char *format, ...) {
    PRINT(format, vfprintf(stdout, format, values));
}

WRAP(fprintf, int, FILE *file, const char *format, ...) {
    PRINT(format, vfprintf(file, format, values));
}

WRAP(__printf_chk, int, int flag, const char *format, ...) {
    PRINT(format, __vfprintf_chk(stdout, flag, format, values));
}

WRAP(__fprintf_chk, int, FILE *file, int flag, const char *format, ...) {
    PRINT(format, __vfprintf_chk(file, flag, format, values));
}
