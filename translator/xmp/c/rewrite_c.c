#include "translator/xmp/c/rewrite_c.h"

#include "translator/xmp/c/c_writer.h"

static const char helpers[] =
    "static __inline__ void __accc_xmp_call(void (**__accc_function)(void)) { (*__accc_function)(); }\n"
    "static __inline__ void __accc_xmp_drop(AcccXmpObject **__accc_object) { accc_xmp_release(*__accc_object); }\n"
    "static __inline__ void *__accc_xmp_describe(AcccXmpObject *__accc_object, const char *__accc_file,\n"
    "                                            int __accc_line, const void *__accc_storage) {\n"
    "    accc_xmp_at(__accc_file, __accc_line);\n"
    "    if (__accc_storage) accc_xmp_bind(__accc_object, (void *)__accc_storage);\n"
    "    return __accc_object;\n"
    "}";

bool xmp_is_in_c(const XmpOutline *outline) {
    return outline->places.count || ((const COutline *)outline->source)->descriptors.count;
}

static void check_name_is_ready(const CWriter *writer, const XmpPlace *place, const XmpName *name) {
    c_check_is_ready(writer, name->variable ? name->variable->array : name->object, place->text.begin, name->loc);
}

static void prepare_place(CWriter *writer, const XmpPlace *place) {
    const XmpDirective *directive = place->directive;
    if (xmp_is_declarative(directive->kind)) {
        c_remove_directive(writer, place);
        return;
    }
    check_name_is_ready(writer, place, &directive->on.name);
    check_name_is_ready(writer, place, &directive->from.name);
    LIST_FOR (subject, directive->subjects)
        check_name_is_ready(writer, place, &subject.name);
}

static void write_ends_of_file(CWriter *writer, const char *abi) {
    size_t start = splice_start(&writer->splice), end = writer->splice.unit->text_length;
    c_write(writer, "%s%s", abi, helpers);
    c_declare_global_objects(writer);
    splice_edit(&writer->splice, EDIT_HEADER, start, start, c_take_code(writer));
    c_write_constructor(writer);
    splice_edit(&writer->splice, EDIT_CODE, end, end, c_take_code(writer));
}

bool xmp_rewrite_c(XmpOutline *outline, const char *abi, Buffer *out) {
    Unit *unit = outline->unit;
    int errors_before = unit->diagnostics->error_count;
    c_outline_loops(outline);
    c_check_jumps(outline);
    c_list_uses(outline);
    const XmpUnit *xmp = xmp_check(outline);
    if (unit->diagnostics->error_count > errors_before)
        return false;
    CWriter writer = {.base = {&c_language, xmp, unit->arena, unit->diagnostics, {0}},
                      .outline = outline->source,
                      .splice = {.unit = unit},
                      .code = buffer_new(unit->arena)};
    c_find_allocations(writer.outline);
    c_name_objects(&writer);
    write_ends_of_file(&writer, abi);
    c_create_local_objects(&writer);
    LIST_FOR (place, outline->places)
        prepare_place(&writer, place);
    c_rewrite_node_numbers(&writer);
    c_rewrite_references(&writer);
    c_rewrite_descriptors(&writer);
    c_rewrite_declarations(&writer);
    c_respell_openacc(&writer);
    xmp_write_statements(&writer.base);
    if (unit->diagnostics->error_count > errors_before)
        return false;
    c_splice_enclosures(&writer);
    c_splice_words(&writer);
    splice_write(&writer.splice, out);
    return unit->diagnostics->error_count == errors_before;
}
