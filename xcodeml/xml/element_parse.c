/* Uses libxml2's push parser, which does not recurse, and callbacks, so that it builds no tree of its own. */
#include "xcodeml/xml/element.h"

#include <ctype.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *path;
    xmlParserCtxt *context;
    Element *root, *open;
    Buffer text; /* Since the last tag. */
    bool has_failed;
} Parser;

static Location place(const Parser *parser, int line, int column) {
    return (Location){parser->path, line > 0 ? line : 1, column > 0 ? column : 1};
}

static Location here(const Parser *parser) {
    return place(parser, xmlSAX2GetLineNumber(parser->context), xmlSAX2GetColumnNumber(parser->context));
}

static void report(Parser *parser, Location loc, const char *message) {
    if (!parser->has_failed)
        diag_error(parser->diagnostics, loc, "%.*s", (int)strcspn(message, "\n"), message);
    parser->has_failed = true;
}

static const char *unescape(Parser *parser, const char *text, size_t length, size_t *bytes_length) {
    char *bytes = arena_copy(parser->arena, text, length), *out = bytes;
    for (const char *in = bytes; *in;) {
        if (in[0] != '\\') {
            *out++ = *in++;
        } else if (in[1] == '\\') {
            *out++ = '\\';
            in += 2;
        } else if (in[1] == 'x' && isxdigit((unsigned char)in[2]) && isxdigit((unsigned char)in[3])) {
            *out++ = (char)strtol((char[]){in[2], in[3], '\0'}, NULL, 16);
            in += 4;
        } else {
            report(parser, here(parser), "a backslash must begin \\\\ or \\xHH");
            break;
        }
    }
    *out = '\0';
    *bytes_length = (size_t)(out - bytes);
    return bytes;
}

static void drop_spaces(Parser *parser) {
    Buffer *text = &parser->text;
    if (strspn(text->bytes, " \t\r\n") < text->length)
        report(parser, here(parser), "text cannot stand beside an element");
    text->length = 0;
}

/* Each attribute comes as five pointers. */
enum { ATTRIBUTE_NAME, ATTRIBUTE_PREFIX, ATTRIBUTE_URI, ATTRIBUTE_VALUE, ATTRIBUTE_END, ATTRIBUTE_FIELDS };

static void add_attribute(Parser *parser, const char *const *fields) {
    size_t length = (size_t)(fields[ATTRIBUTE_END] - fields[ATTRIBUTE_VALUE]);
    const char *value = unescape(parser, fields[ATTRIBUTE_VALUE], length, &length);
    if (strlen(value) != length)
        report(parser, here(parser), "an attribute cannot hold a null byte");
    element_set(parser->arena, parser->open, arena_strdup(parser->arena, fields[ATTRIBUTE_NAME]), value);
}

static void start_element(void *state, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                          int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                          const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespaces, (void)defaulted_count;
    Parser *parser = state;
    drop_spaces(parser);
    if (namespace_count)
        report(parser, here(parser), "XcodeML has no namespaces");
    parser->open = element_add(parser->arena, parser->open, arena_strdup(parser->arena, (const char *)name));
    parser->open->loc = here(parser);
    if (!parser->root)
        parser->root = parser->open;
    for (int i = 0; i < attribute_count; i++)
        add_attribute(parser, (const char *const *)attributes + i * ATTRIBUTE_FIELDS);
}

static void end_element(void *state, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Parser *parser = state;
    Element *element = parser->open;
    if (element->children.count)
        drop_spaces(parser);
    else if (parser->text.length)
        element->text = unescape(parser, parser->text.bytes, parser->text.length, &element->text_length);
    parser->text.length = 0;
    parser->open = element->parent;
}

static void add_text(void *state, const xmlChar *text, int length) {
    buffer_append(&((Parser *)state)->text, text, (size_t)length);
}

static void refuse_document_type(void *state, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    Parser *parser = state;
    report(parser, here(parser), "XcodeML has no document type declaration");
    xmlStopParser(parser->context);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError LibraryError;
#else
typedef xmlError LibraryError;
#endif

static void report_library_error(void *state, LibraryError *error) {
    Parser *parser = state;
    if (error->level < XML_ERR_ERROR)
        return;
    bool is_cut_short = error->code == XML_ERR_DOCUMENT_END && (parser->open || !parser->root);
    const char *reason = is_cut_short || !error->message ? "the document ends too early" : error->message;
    report(parser, place(parser, error->line, error->int2), arena_format(parser->arena, "malformed XML: %s", reason));
}

static void feed(Parser *parser, const char *xml, size_t length) {
    enum { CHUNK_SIZE = 1 << 16 };
    size_t done = 0;
    do {
        size_t size = length - done < CHUNK_SIZE ? length - done : CHUNK_SIZE;
        if (xmlParseChunk(parser->context, xml + done, (int)size, done + size == length) != 0)
            report(parser, here(parser), "malformed XML");
        done += size;
    } while (done < length && !parser->has_failed);
}

Element *element_parse(Arena *arena, Diagnostics *diagnostics, const char *path, const char *xml, size_t length) {
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .path = path, .text = buffer_new(arena)};
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = start_element,
                             .endElementNs = end_element,
                             .characters = add_text,
                             .ignorableWhitespace = add_text,
                             .internalSubset = refuse_document_type,
                             .serror = report_library_error};
    parser.context = xmlCreatePushParserCtxt(&handler, &parser, NULL, 0, NULL);
    if (!parser.context) {
        report(&parser, (Location){0}, "out of memory");
        return NULL;
    }
    /* With no document type, the entities that NOENT replaces are the five predefined ones. */
    xmlCtxtUseOptions(parser.context, XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_NOENT);
    xmlSetStructuredErrorFunc(&parser, report_library_error);
    feed(&parser, xml, length);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (!parser.root)
        report(&parser, here(&parser), "malformed XML: the document is empty");
    xmlFreeParserCtxt(parser.context);
    return parser.has_failed ? NULL : parser.root;
}
