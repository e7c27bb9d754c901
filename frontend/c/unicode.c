#include "frontend/c/unicode.h"

void utf8_append(Buffer *out, uint32_t code_point) {
    static const unsigned char lead_bits[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_putc(out, (char)(lead_bits[following] | code_point >> 6 * following));
    while (following--)
        buffer_putc(out, (char)(0x80 | (code_point >> 6 * following & 0x3f)));
}

uint32_t utf8_read(const char **at, const char *end) {
    unsigned char lead = (unsigned char)*(*at)++;
    int following = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    if (!following || end - *at < following)
        return lead;
    uint32_t code_point = lead & 0x3fU >> following;
    for (int i = 0; i < following; i++) {
        if (((*at)[i] & 0xc0) != 0x80)
            return lead;
        code_point = code_point << 6 | ((*at)[i] & 0x3fU);
    }
    *at += following;
    return code_point;
}

int digit_value(char byte) {
    if (byte >= '0' && byte <= '9')
        return byte - '0';
    int lower = byte | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
}

uint32_t read_digits(const char **at, const char *end, int base, int limit) {
    uint32_t value = 0;
    for (; limit > 0 && *at < end && digit_value(**at) < base; limit--)
        value = value * (uint32_t)base + (uint32_t)digit_value(*(*at)++);
    return value;
}
