#include "runtime/core/profile/json.h"

#include <stdbool.h>

const char *decimal_text(double value, int decimals, char text[NUMBER_TEXT_SIZE]) {
    long long unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    long long parts = value > 0 ? (long long)(value * (double)unit + 0.5) : 0;
    snprintf(text, NUMBER_TEXT_SIZE, "%lld.%0*lld", parts / unit, decimals, parts % unit);
    return text;
}

/* The length of the well-formed UTF-8 sequence of several bytes at `text`, or 0. */
static int multibyte_length(const unsigned char *text) {
    static const unsigned long least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0xc0 || text[0] > 0xf7)
        return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    unsigned long code = text[0] & (0x7f >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* A byte that is not UTF-8 is taken for Latin-1. */
void print_json_string(FILE *out, const char *string) {
    fputc('"', out);
    for (const unsigned char *text = (const unsigned char *)string; *text;) {
        int length = multibyte_length(text);
        if (length)
            fwrite(text, 1, length, out);
        else if (*text < ' ' || *text > '~')
            fprintf(out, "\\u%04x", *text);
        else
            fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
        text += length ? length : 1;
    }
    fputc('"', out);
}
