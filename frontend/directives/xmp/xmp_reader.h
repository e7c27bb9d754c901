/* What the parts of XcalableMP's grammar share: directives (xmp_grammar.c), their clauses (clauses.c), and names with
 * what stands in their brackets (references.c). Each function reports what is wrong and then returns false. */
#ifndef ACCC_FRONTEND_DIRECTIVES_XMP_XMP_READER_H
#define ACCC_FRONTEND_DIRECTIVES_XMP_XMP_READER_H

#include "frontend/directives/reader.h"
#include "frontend/directives/xmp/xmp_grammar.h"

typedef struct XmpReader {
    Reader tokens;
    const XmpSource *source;
    XmpDirective *directive;
} XmpReader;

static inline const DirectiveToken *xmp_token(const XmpReader *reader) {
    return reader_token(&reader->tokens);
}

static inline bool xmp_at(const XmpReader *reader, const char *text) {
    return directive_token_is(xmp_token(reader), text);
}

static inline bool xmp_accept(XmpReader *reader, const char *text) {
    return reader_accept(&reader->tokens, text);
}

static inline bool xmp_expect(XmpReader *reader, const char *text) {
    return reader_expect(&reader->tokens, text);
}

typedef bool SubscriptReader(XmpReader *reader, XmpSubscript *subscript);

/* An index, a range or an asterisk. */
SubscriptReader xmp_read_subscript;
SubscriptReader xmp_read_format;
SubscriptReader xmp_read_width;
SubscriptReader xmp_read_shares;

bool xmp_read_expression(XmpReader *reader, const char **spelling);

/* Any subscripts that follow, in either notation. */
bool xmp_read_subscripts(XmpReader *reader, SubscriptReader *read, XmpReference *reference);
void xmp_reverse(XmpSubscriptList *subscripts);

/* The name of nodes, of a template or of an index, with any subscripts. */
bool xmp_read_reference(XmpReader *reader, SubscriptReader *read, XmpReference *reference);
/* The same for the user's data. */
bool xmp_read_data(XmpReader *reader, SubscriptReader *read, XmpReference *reference);
/* One or more, with commas between them. */
bool xmp_read_data_list(XmpReader *reader, XmpReferenceList *list);

/* (operator: list), and (expression, ...) */
bool xmp_read_reduction(XmpReader *reader);
bool xmp_read_async_ids(XmpReader *reader);

/* Up to the end of the directive. */
bool xmp_read_clauses(XmpReader *reader);
bool xmp_is_clause(const char *word);

#endif
