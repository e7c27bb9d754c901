#include "xcodeml/xml/element.h"

#include "xcodeml/support/program.h"

#include <libxml/xmlwriter.h>
#include <string.h>

typedef struct Printer {
    xmlTextWriter *writer;
    Buffer escaped;
} Printer;

/* Output goes to memory, so only that can run out. */
static void require(bool has_memory) {
    if (!has_memory)
        program_out_of_memory();
}

static const xmlChar *escape(Printer *printer, const char *bytes, size_t length) {
    Buffer *out = &printer->escaped;
    out->length = 0;
    out->bytes[0] = '\0';
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\\')
            buffer_puts(out, "\\\\");
        else if ((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t')
            buffer_putc(out, (char)byte);
        else
            buffer_printf(out, "\\x%02x", byte);
    }
    return BAD_CAST out->bytes;
}

/* libxml2's own indentation has no bound, which would make the size of a deep tree quadratic. */
static void start_line(Printer *printer, int depth) {
    static const char line[] = "\n                                                            ";
    int length = 1 + depth < COUNT_OF(line) ? 1 + depth : COUNT_OF(line) - 1;
    require(xmlTextWriterWriteRawLen(printer->writer, BAD_CAST line, length) >= 0);
}

static void print(Printer *printer, const Element *element, int depth) {
    xmlTextWriter *writer = printer->writer;
    require(xmlTextWriterStartElement(writer, BAD_CAST element->name) >= 0);
    LIST_FOR (attribute, element->attributes) {
        const xmlChar *value = escape(printer, attribute.value, strlen(attribute.value));
        require(xmlTextWriterWriteAttribute(writer, BAD_CAST attribute.name, value) >= 0);
    }
    if (element->text_length)
        require(xmlTextWriterWriteString(writer, escape(printer, element->text, element->text_length)) >= 0);
    LIST_FOR (child, element->children) {
        start_line(printer, depth + 1);
        print(printer, child, depth + 1);
    }
    if (element->children.count)
        start_line(printer, depth);
    require(xmlTextWriterEndElement(writer) >= 0);
}

static int append(void *out, const char *bytes, int length) {
    buffer_append(out, bytes, (size_t)length);
    return length;
}

void element_print(const Element *root, Buffer *out) {
    Arena scratch = {0};
    Printer printer = {xmlNewTextWriter(xmlOutputBufferCreateIO(append, NULL, out, NULL)), buffer_new(&scratch)};
    require(printer.writer && xmlTextWriterStartDocument(printer.writer, NULL, NULL, NULL) >= 0);
    print(&printer, root, 0);
    require(xmlTextWriterEndDocument(printer.writer) >= 0);
    xmlFreeTextWriter(printer.writer);
    arena_free(&scratch);
}
