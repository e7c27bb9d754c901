/* Text in an HTML page. */
#ifndef ACCC_FRONTEND_TUNE_REPORT_HTML_H
#define ACCC_FRONTEND_TUNE_REPORT_HTML_H

#include "xcodeml/support/buffer.h"

/* Whatever the bytes are, they stay text, in an element or in a quoted attribute, and the page stays UTF-8. */
void html_put_bytes(Buffer *page, const char *bytes, size_t length);

/* `element` is its name and any attributes. */
void html_put_element(Buffer *page, const char *element, const char *text);

#endif
