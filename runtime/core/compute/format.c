#include "runtime/core/compute/format.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { NO_PRECISION = -1, SPECIFICATION_SIZE = 32 };

typedef struct Arguments {
    const char *kinds;
    const Word *next, *end;
} Arguments;

typedef struct Argument {
    Word bits;        /* For a string, its length. */
    const char *text; /* NULL unless it is a string. It has no NUL at its end. */
} Argument;

/* What follows a percent sign. */
typedef struct Conversion {
    char flags[8];
    int width, precision;
    size_t integer_size;
    char letter;
} Conversion;

static Argument next_argument(Arguments *arguments) {
    if (!*arguments->kinds || arguments->next == arguments->end) {
        arguments->kinds = "";
        return (Argument){0};
    }
    Argument argument = {*arguments->next++, NULL};
    if (*arguments->kinds++ == 's') {
        size_t room = (arguments->end - arguments->next) * sizeof(Word);
        argument.bits = argument.bits < room ? argument.bits : room;
        argument.text = (const char *)arguments->next;
        arguments->next += (argument.bits + sizeof(Word) - 1) / sizeof(Word);
    }
    return argument;
}

static int parse_amount(const char **format, Arguments *arguments) {
    if (**format == '*') {
        ++*format;
        return (int)next_argument(arguments).bits;
    }
    int amount = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        amount = amount < INT_MAX / 10 ? 10 * amount + (**format - '0') : amount;
    return amount;
}

static size_t parse_integer_size(const char **format) {
    const char *modifier = *format;
    *format += strspn(modifier, "hlLqjzt");
    if (*format == modifier)
        return sizeof(int);
    if (modifier[0] == 'h')
        return modifier[1] == 'h' ? sizeof(char) : sizeof(short);
    return sizeof(Word);
}

static Conversion parse_conversion(const char **format, Arguments *arguments) {
    Conversion conversion = {.precision = NO_PRECISION};
    int flag_count = (int)strspn(*format, "-+ #0'");
    snprintf(conversion.flags, sizeof conversion.flags, "%.*s", flag_count, *format);
    *format += flag_count;
    conversion.width = parse_amount(format, arguments);
    if (**format == '.') {
        ++*format;
        conversion.precision = parse_amount(format, arguments);
    }
    conversion.integer_size = parse_integer_size(format);
    conversion.letter = **format;
    *format += conversion.letter != '\0';
    return conversion;
}

static void print_integer(FILE *out, const Conversion *conversion, Word bits) {
    char specification[SPECIFICATION_SIZE];
    snprintf(specification, sizeof specification, "%%%s*.*ll%c", conversion->flags, conversion->letter);
    size_t unused_bits = CHAR_BIT * (sizeof bits - conversion->integer_size);
    bits <<= unused_bits;
    bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
    fprintf(out, specification, conversion->width, conversion->precision,
            is_signed ? (Word)((long long)bits >> unused_bits) : bits >> unused_bits);
}

static void print_other(FILE *out, const Conversion *conversion, Argument argument) {
    char specification[SPECIFICATION_SIZE];
    snprintf(specification, sizeof specification, "%%%s*.*%c", conversion->flags, conversion->letter);
    int width = conversion->width, precision = conversion->precision;
    if (conversion->letter == 's') {
        bool is_cut = precision >= 0 && (Word)precision < argument.bits;
        fprintf(out, specification, width, is_cut ? precision : (int)argument.bits, argument.text ? argument.text : "");
    } else if (conversion->letter == 'c') {
        fprintf(out, specification, width, precision, (int)argument.bits);
    } else if (conversion->letter == 'p') {
        fprintf(out, specification, width, precision, (void *)(uintptr_t)argument.bits);
    } else {
        double value;
        memcpy(&value, &argument.bits, sizeof value);
        fprintf(out, specification, width, precision, value);
    }
}

/* Returns where the format goes on. What is not a conversion that prints a value is printed as it stands. */
static const char *print_conversion(FILE *out, const char *percent, Arguments *arguments) {
    const char *rest = percent + 1;
    Conversion conversion = parse_conversion(&rest, arguments);
    if (conversion.letter == '%')
        fputc('%', out);
    else if (conversion.letter && strchr("diouxX", conversion.letter))
        print_integer(out, &conversion, next_argument(arguments).bits);
    else if (conversion.letter && strchr("scpaAeEfFgG", conversion.letter))
        print_other(out, &conversion, next_argument(arguments));
    else
        fwrite(percent, 1, rest - percent, out);
    return rest;
}

size_t print_message(FILE *out, const AcccMessage *message, const Word *words, size_t count) {
    Arguments arguments = {message->arguments ? message->arguments : "", words, words + count};
    for (const char *format = message->format; *format;) {
        size_t plain = strcspn(format, "%");
        fwrite(format, 1, plain, out);
        format += plain;
        if (*format)
            format = print_conversion(out, format, &arguments);
    }
    while (*arguments.kinds)
        next_argument(&arguments);
    return arguments.next - words;
}
