#include "runtime/core/compare/layout.h"

#include <string.h>

enum { MOST_DIMENSIONS = 16 };

/* gfortran's own form: five words, and then three for each dimension. */
enum { DESCRIPTOR_HEAD_SIZE = 5 * sizeof(AcccInt) };

/* Laid out as a dimension of that descriptor begins. */
typedef struct Axis {
    AcccInt stride, lower;
} Axis;

enum { DESCRIPTOR_AXIS_SIZE = sizeof(Axis) + sizeof(AcccInt) };

bool layout_read(Layout *layout, const AcccImage *host_image, const AcccValue *values) {
    const AcccBlob *blob = image_find_blob(host_image, "variables");
    const AcccVariables *head = blob ? blob->bytes : NULL;
    if (!head || head->version != ACCC_VARIABLES_VERSION)
        return false;
    *layout = (Layout){.is_fortran = head->is_fortran, .types = (const AcccDataType *)(head + 1), .values = values};
    layout->parts = (const AcccDataPart *)(layout->types + head->type_count);
    layout->dimensions = (const AcccDataDimension *)(layout->parts + head->part_count);
    layout->names = (const char *)(layout->dimensions + head->dimension_count);
    return true;
}

const AcccDataPart *layout_argument(const Layout *layout, int region, int argument) {
    return &layout->parts[layout->types[1 + region].first_part + argument];
}

const AcccDataPart *layout_global(const Layout *layout, const char *key) {
    const AcccDataPart *globals = &layout->parts[layout->types[0].first_part];
    for (int i = 0; i < layout->types[0].part_count; i++)
        if (strcmp(layout->names + globals[i].name, key) == 0)
            return &globals[i];
    return NULL;
}

static intptr_t element_index(const AcccDataType *type, intptr_t offset) {
    return offset / type->size - (offset % type->size < 0);
}

/* Of the members of a union, a real one is taken, since rounding would show as a difference in any other. */
static const AcccDataPart *member_at(const Layout *layout, const AcccDataType *record, intptr_t offset) {
    const AcccDataPart *found = NULL, *members = &layout->parts[record->first_part];
    for (const AcccDataPart *member = members; member < members + record->part_count; member++) {
        bool holds = member->offset <= offset && (!member->size || offset < member->offset + member->size);
        if (holds && (!found || !found->size || layout->types[member->type].kind == ACCC_TYPE_REAL))
            found = member;
    }
    return found;
}

/* A flexible array member makes a record as long as its data. */
static intptr_t element_start(const Layout *layout, const AcccDataType *type, intptr_t offset) {
    bool is_open = type->kind == ACCC_TYPE_RECORD && type->part_count &&
                   layout->parts[type->first_part + type->part_count - 1].size == 0;
    return is_open && offset >= 0 ? 0 : element_index(type, offset) * type->size;
}

Leaf layout_leaf_at(const Layout *layout, const AcccDataPart *part, intptr_t offset) {
    const AcccDataType *type = &layout->types[part->type];
    intptr_t start = element_start(layout, type, offset);
    if (type->kind != ACCC_TYPE_RECORD)
        return (Leaf){type, start};
    const AcccDataPart *member = member_at(layout, type, offset - start);
    if (!member)
        return (Leaf){NULL, offset};
    Leaf leaf = layout_leaf_at(layout, member, offset - start - member->offset);
    leaf.offset += start + member->offset;
    return leaf;
}

bool layout_holds(const Layout *layout, const AcccDataPart *part, bool (*is_wanted)(const AcccDataType *type)) {
    const AcccDataType *type = &layout->types[part->type];
    for (int i = 0; type->kind == ACCC_TYPE_RECORD && i < type->part_count; i++)
        if (layout_holds(layout, &layout->parts[type->first_part + i], is_wanted))
            return true;
    return is_wanted(type);
}

static bool is_address(const AcccDataType *type) {
    return type->kind == ACCC_TYPE_POINTER || type->kind == ACCC_TYPE_DESCRIPTOR;
}

typedef struct PointerSearch {
    const Layout *layout;
    LeafVisitor *visit;
    void *state;
} PointerSearch;

/* `start` and `end` count from the part, which lies at `base`. */
static void search_part(const PointerSearch *search, const AcccDataPart *part, intptr_t base, intptr_t start,
                        intptr_t end) {
    const Layout *layout = search->layout;
    const AcccDataType *type = &layout->types[part->type];
    if (!layout_holds(layout, part, is_address))
        return;
    for (intptr_t at = element_start(layout, type, start); at < end && element_start(layout, type, at) == at;
         at += type->size) {
        if (type->kind != ACCC_TYPE_RECORD)
            search->visit(search->state, (Leaf){type, base + at});
        for (int i = 0; type->kind == ACCC_TYPE_RECORD && i < type->part_count; i++) {
            const AcccDataPart *member = &layout->parts[type->first_part + i];
            search_part(search, member, base + at + member->offset, 0,
                        member->size ? member->size : end - at - member->offset);
        }
    }
}

void layout_visit_pointers(const Layout *layout, const AcccDataPart *part, intptr_t start, intptr_t end,
                           LeafVisitor *visit, void *state) {
    search_part(&(PointerSearch){layout, visit, state}, part, 0, start, end);
}

static AcccInt value_of(const Layout *layout, AcccDataNumber number) {
    return number.argument < 0 ? number.constant : *(const AcccInt *)layout->values[number.argument].host;
}

/* Returns the rank. Where an extent is not known, the dimensions from there on count as one. */
static int axes_of_part(const Layout *layout, const AcccDataPart *part, Axis axes[MOST_DIMENSIONS]) {
    AcccInt packed = 1;
    int rank = 0;
    for (; rank < part->rank && rank < MOST_DIMENSIONS; rank++) {
        const AcccDataDimension *dimension = &layout->dimensions[part->first_dimension + rank];
        AcccInt stride = value_of(layout, dimension->stride);
        if (!stride && !packed)
            break;
        axes[rank] = (Axis){stride ? stride : packed, value_of(layout, dimension->lower)};
        packed *= value_of(layout, dimension->extent);
    }
    return rank;
}

static int axes_of_descriptor(DescriptorBytes descriptor, Axis axes[MOST_DIMENSIONS]) {
    int rank = 0;
    for (size_t at = DESCRIPTOR_HEAD_SIZE; at + DESCRIPTOR_AXIS_SIZE <= descriptor.size && rank < MOST_DIMENSIONS;
         at += DESCRIPTOR_AXIS_SIZE)
        memcpy(&axes[rank++], descriptor.bytes + at, sizeof *axes);
    return rank;
}

static void print_subscripts(FILE *out, const Layout *layout, const Axis *axes, int rank, AcccInt element) {
    AcccInt subscripts[MOST_DIMENSIONS];
    for (int i = rank - 1; i >= 0; i--) {
        AcccInt steps = axes[i].stride ? element / axes[i].stride : 0;
        element -= steps * axes[i].stride;
        subscripts[i] = axes[i].lower + steps;
    }
    for (int i = 0; i < rank; i++) {
        if (layout->is_fortran)
            fprintf(out, "%c%lld%s", i ? ',' : '(', subscripts[i], i + 1 == rank ? ")" : "");
        else
            fprintf(out, "[%lld]", subscripts[rank - 1 - i]);
    }
}

void layout_print_path(FILE *out, const Layout *layout, const AcccDataPart *part, DescriptorBytes descriptor,
                       intptr_t offset) {
    const AcccDataType *type = &layout->types[part->type];
    intptr_t start = element_start(layout, type, offset);
    Axis axes[MOST_DIMENSIONS];
    int rank = descriptor.bytes ? axes_of_descriptor(descriptor, axes) : axes_of_part(layout, part, axes);
    print_subscripts(out, layout, axes, rank, start / type->size);
    const AcccDataPart *member = type->kind == ACCC_TYPE_RECORD ? member_at(layout, type, offset - start) : NULL;
    if (!member)
        return;
    if (layout->names[member->name])
        fprintf(out, "%c%s", layout->is_fortran ? '%' : '.', layout->names + member->name);
    layout_print_path(out, layout, member, (DescriptorBytes){0}, offset - start - member->offset);
}
