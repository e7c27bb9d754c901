#include "frontend/driver/link/record.h"

#include "frontend/driver/link/elf.h"
#include "frontend/driver/support/words.h"
#include "xcodeml/xml.h"

#include <string.h>
#include <zlib.h>

#define SECTION_NAME ".accc.units"

enum { RECORD_VERSION = 1 };
enum { HAS_REGIONS = 1, IS_UNFINISHED = 2, TARGETS_ARE_AUTOMATIC = 4 };

typedef struct Header {
    char magic[4];
    uint32_t version, flags, description_size, excerpt_size, packed_size;
} Header;

static const Header blank_header = {.magic = {'A', 'C', 'C', 'C'}, .version = RECORD_VERSION};

const char *record_marker(Arena *arena, const char *routine) {
    return arena_format(arena, "accc_routine_%s", routine);
}

static const char *describe(Arena *arena, const Kernels *kernels) {
    StringList words = {0};
    words_add(arena, &words, WORDS(kernels->acc->unit->path, backends_spell(arena, kernels->backends)));
    words_add(arena, &words, kernels->options->words);
    return words_join_quoted(arena, words);
}

/* Returns the packed bytes, or NULL after reporting an error. */
static const Bytef *pack_excerpt(Arena *arena, const AccUnit *acc, Header *header) {
    Buffer xml = buffer_new(arena);
    xcodeml_write(acc_excerpt(acc), &xml);
    uLongf packed_size = compressBound(xml.length);
    Bytef *packed = arena_alloc(arena, packed_size);
    if (xml.length > UINT32_MAX || compress(packed, &packed_size, (const Bytef *)xml.bytes, xml.length) != Z_OK) {
        diag_error(acc->unit->diagnostics, (Location){0}, "%s: the routines are too large to store", acc->unit->path);
        return NULL;
    }
    header->excerpt_size = (uint32_t)xml.length;
    header->packed_size = (uint32_t)packed_size;
    return packed;
}

/* In short statements, since -pedantic objects to strings of more than 509 bytes. */
static void append_bytes(Buffer *code, const void *bytes, size_t size) {
    enum { BYTES_PER_STATEMENT = 100 };
    for (size_t start = 0; start < size; start += BYTES_PER_STATEMENT) {
        buffer_puts(code, "__asm__(\".pushsection " SECTION_NAME ",\\\"\\\",%progbits\\n.byte ");
        for (size_t i = start; i < size && i < start + BYTES_PER_STATEMENT; i++)
            buffer_printf(code, "%s%d", i > start ? "," : "", ((const unsigned char *)bytes)[i]);
        buffer_puts(code, "\\n.popsection\");\n");
    }
}

bool record_append(const Kernels *kernels, Buffer *host_code) {
    Arena *arena = host_code->arena;
    const AccUnit *acc = kernels->acc;
    if (acc->regions.count == 0 && acc->exports.count == 0)
        return true;
    const char *description = describe(arena, kernels);
    Header header = blank_header;
    header.flags = (acc->regions.count > 0 ? HAS_REGIONS : 0) | (acc->regions_need_import ? IS_UNFINISHED : 0) |
                   (kernels->options->targets.is_automatic ? TARGETS_ARE_AUTOMATIC : 0);
    header.description_size = (uint32_t)strlen(description);
    const Bytef *packed = NULL;
    if ((acc->regions_need_import || acc->exports.count > 0) && !(packed = pack_excerpt(arena, acc, &header)))
        return false;

    buffer_putc(host_code, '\n');
    append_bytes(host_code, &header, sizeof header);
    append_bytes(host_code, description, header.description_size);
    append_bytes(host_code, packed, header.packed_size);
    LIST_FOR (routine, acc->exports) {
        const char *marker = record_marker(arena, routine);
        buffer_printf(host_code, "__asm__(\".weak %s\\n.hidden %s\\n.set %s, 0\");\n", marker, marker, marker);
    }
    return true;
}

static bool read_record(const Driver *driver, const Header *header, const char *body, ObjectRecord *record) {
    StringList words = words_split_quoted(driver->arena, arena_copy(driver->arena, body, header->description_size));
    if (words.count < 2)
        return false;
    *record = (ObjectRecord){
        .path = words.items[0],
        .options = kernel_options_read(driver->arena, (StringList){.items = words.items + 2, .count = words.count - 2}),
        .has_regions = header->flags & HAS_REGIONS,
        .is_unfinished = header->flags & IS_UNFINISHED,
        .packed = body + header->description_size,
        .packed_size = header->packed_size,
        .excerpt_size = header->excerpt_size,
    };
    if (!targets_parse(driver->diagnostics, words.items[1], &record->options.targets))
        return false;
    record->options.targets.is_automatic = header->flags & TARGETS_ARE_AUTOMATIC;
    return true;
}

/* Returns the size of the record at `bytes`, or 0 if it is not one that this version can read. */
static size_t read_next(const Driver *driver, const char *bytes, size_t left, ObjectRecord *record) {
    Header header;
    if (left < sizeof header)
        return 0;
    memcpy(&header, bytes, sizeof header);
    size_t size = sizeof header + header.description_size + header.packed_size;
    bool is_known =
        memcmp(header.magic, blank_header.magic, sizeof header.magic) == 0 && header.version == RECORD_VERSION;
    return is_known && size <= left && read_record(driver, &header, bytes + sizeof header, record) ? size : 0;
}

bool records_read(const Driver *driver, const char *path, ObjectRecordList *records) {
    Buffer section = elf_read_section(driver->arena, path, SECTION_NAME);
    *records = (ObjectRecordList){0};
    for (size_t offset = 0; offset < section.length;) {
        ObjectRecord record;
        size_t size = read_next(driver, section.bytes + offset, section.length - offset, &record);
        if (size == 0) {
            diag_error(driver->diagnostics, (Location){0},
                       "an object is damaged or was made by another version of accc: compile it again");
            return false;
        }
        LIST_PUSH(driver->arena, *records, record);
        offset += size;
    }
    return true;
}

const AccUnit *record_analyse(const Driver *driver, const ObjectRecord *record) {
    uLongf size = record->excerpt_size;
    char *xml = arena_alloc(driver->arena, size + 1);
    if (uncompress((Bytef *)xml, &size, (const Bytef *)record->packed, record->packed_size) != Z_OK) {
        diag_error(driver->diagnostics, (Location){0}, "the object of %s is damaged: compile it again", record->path);
        return NULL;
    }
    Unit *unit = xcodeml_read(driver->arena, driver->diagnostics, record->path, xml, size);
    /* The analysis gave its warnings when the file was compiled. */
    bool hid_warnings = driver->diagnostics->hides_warnings;
    driver->diagnostics->hides_warnings = true;
    const AccUnit *acc = unit ? acc_analyse(unit) : NULL;
    driver->diagnostics->hides_warnings = hid_warnings;
    return acc;
}
