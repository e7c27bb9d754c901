#include "frontend/tune/report/html.h"

#include <string.h>

static size_t sequence_length(unsigned char lead) {
    return lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
}

/* The length of the well-formed character of several bytes that starts here, or 0. */
static size_t multibyte_length(const unsigned char *bytes, size_t left) {
    size_t length = sequence_length(bytes[0]);
    if (length == 0 || length > left)
        return 0;
    unsigned lowest = bytes[0] == 0xe0 ? 0xa0 : bytes[0] == 0xf0 ? 0x90 : 0x80;
    unsigned highest = bytes[0] == 0xed ? 0x9f : bytes[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, lowest = 0x80, highest = 0xbf)
        if (bytes[i] < lowest || bytes[i] > highest)
            return 0;
    return length;
}

static void put_byte(Buffer *page, unsigned char byte) {
    static const char markup[] = "<>&\"'";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    if (byte > '~' || (byte < ' ' && byte != '\n' && byte != '\t' && byte != '\r'))
        buffer_puts(page, "&#xfffd;");
    else if (strchr(markup, byte))
        buffer_puts(page, entities[strchr(markup, byte) - markup]);
    else if (byte != '\r')
        buffer_putc(page, (char)byte);
}

void html_put_bytes(Buffer *page, const char *bytes, size_t length) {
    for (size_t i = 0; i < length;) {
        size_t character = multibyte_length((const unsigned char *)bytes + i, length - i);
        if (character)
            buffer_append(page, bytes + i, character);
        else
            put_byte(page, (unsigned char)bytes[i]);
        i += character ? character : 1;
    }
}

void html_put_element(Buffer *page, const char *element, const char *text) {
    buffer_printf(page, "<%s>", element);
    html_put_bytes(page, text, strlen(text));
    buffer_printf(page, "</%.*s>", (int)strcspn(element, " "), element);
}
