/* XMP/GPU. A loop on a template under gpudata becomes one compute region, which runs on each device and then on the
 * host. The runtime does not wait for the devices until the host has done its part.
 *
 *     loop on t[i]                       while (another side has iterations) {
 *     for (i = 0; i < n; i++) ...   =>       first, last = those
 *                                            acc kernels
 *                                            for (i = first; i <= last; i++) ...
 *                                        }
 *
 * Under `kernels` the inner loops become parallel too, and a loop that must run in order still does. */
#include "translator/xmp/calls/code.h"
#include "xcodeml/support/buffer.h"

static void write_gpudata(XmpWriter *writer, const XmpObject *template) {
    XmpArgument handle = XMP_OBJECT(writer->language->handle(writer, template));
    XmpArgument dimension = XMP_WORD(xmp_number(writer, template->split_dimension));
    XmpVariable *variable = template->gpu_operand->sizes;
    if (!variable) {
        XMP_CALL(writer, NULL, "accc_xmp_gpudata_auto", handle, dimension);
        return;
    }
    XmpReference shares = xmp_whole(variable, template->gpu_operand->loc);
    bool has_count = !variable->dimensions.count || variable->dimensions.items[0].upper;
    XMP_CALL(writer, NULL, "accc_xmp_gpudata", handle, dimension, XMP_DATA(&shares, true),
             XMP_WORD(has_count ? writer->language->count_of(writer, &shares) : xmp_number(writer, -1)),
             XMP_WORD(variable->element_size));
}

void xmp_write_gpu_directive(XmpWriter *writer, const XmpObject *object) {
    xmp_write_location(writer, object->gpu_place->directive->loc);
    const char *count = object->gpu_operand->first;
    if (object->kind == XMP_OBJECT_TEMPLATE)
        write_gpudata(writer, object);
    else
        XMP_CALL(writer, NULL, "accc_xmp_gpunodes", XMP_OBJECT(writer->language->handle(writer, object)),
                 XMP_WORD(count ? count : xmp_number(writer, ACCC_XMP_ANY_EXTENT)));
}

static void name_arrays(XmpWriter *writer, const XmpPlace *place) {
    Map named = {0};
    LIST_FOR (use, writer->xmp->outline->uses) {
        if (use.place != place || !xmp_is_split(use.variable) || map_get(&named, use.variable))
            continue;
        map_put(writer->arena, &named, use.variable, &named);
        writer->language->bind(writer, use.variable->array);
        XMP_CALL(writer, NULL, "accc_xmp_split_use", XMP_OBJECT(writer->language->handle(writer, use.variable->array)));
    }
}

static void name_reductions(XmpWriter *writer, const XmpPlace *place) {
    LIST_FOR (reduction, place->directive->reductions) {
        XMP_CALL(writer, NULL, "accc_xmp_split_reduce", XMP_DATA(&reduction.data, true),
                 XMP_REDUCED(writer, &reduction));
    }
}

/* Arrays are left to the analysis, which seldom needs a copy of the whole array for each thread. */
static const char *reduction_clauses(XmpWriter *writer, const XmpPlace *place) {
    Buffer clauses = buffer_new(writer->arena);
    LIST_FOR (reduction, place->directive->reductions) {
        const XmpVariable *variable = reduction.data.name.variable;
        bool is_arithmetic = reduction.operation == REDUCTION_ADD || reduction.operation == REDUCTION_MULTIPLY ||
                             reduction.operation == REDUCTION_MAX || reduction.operation == REDUCTION_MIN;
        if (is_arithmetic && !variable->dimensions.count)
            buffer_printf(&clauses, " reduction(%s:%s)", reduction_name(reduction.operation), variable->name);
    }
    return clauses.bytes;
}

void xmp_write_on_sides(XmpWriter *writer, const XmpPlace *place, XmpSplitRange range) {
    const XmpLanguage *language = writer->language;
    XMP_CALL(writer, NULL, "accc_xmp_split_begin", xmp_object_argument(writer, &place->directive->on),
             XMP_WORD(range.offset ? range.offset : "0"), XMP_WORD(range.own.first), XMP_WORD(range.own.last),
             XMP_WORD(range.own.step));
    name_arrays(writer, place);
    name_reductions(writer, place);
    diag_info(writer->diagnostics, place->directive->loc,
              "the devices and the cores share this loop, and the host waits for the devices only at its end");
    /* With the call in the test, the putting off of waits sees one step, and leaves the queues to the runtime. */
    const char *ends = language->new_words(writer, 2);
    language->open_while(writer, arena_format(writer->arena, "accc_xmp_split_next(%s) > 0", ends));
    language->assign(writer, range.own.first, language->element(writer, ends, 0));
    language->assign(writer, range.own.last, language->element(writer, ends, 1));
    if (!place->has_compute_construct)
        language->open_kernels(writer, reduction_clauses(writer, place));
    xmp_write_inside(writer, place);
    if (!place->has_compute_construct)
        language->close_kernels(writer);
    language->close_while(writer);
}
