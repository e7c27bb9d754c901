#include "xcodeml/xmp_directive.h"

#define AS_INFO(id, spelling, governs) [XMP_##id] = {spelling, governs},
static const struct {
    const char *name;
    bool governs;
} kinds[] = {XMP_KINDS(AS_INFO)};

const char *xmp_kind_name(XmpKind kind) {
    return kinds[kind].name;
}

bool xmp_governs_statement(XmpKind kind) {
    return kinds[kind].governs;
}

bool xmp_is_declarative(XmpKind kind) {
    return kind <= XMP_GPUDATA && kind != XMP_TEMPLATE_FIX;
}
