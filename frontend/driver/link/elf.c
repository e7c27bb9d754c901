#include "frontend/driver/link/elf.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Shdr) SectionHeader;

typedef struct ElfFile {
    const char *bytes;
    size_t size;
} ElfFile;

static bool holds(ElfFile file, size_t offset, size_t size) {
    return offset <= file.size && size <= file.size - offset;
}

static bool read_section_header(ElfFile file, size_t index, SectionHeader *section) {
    size_t offset = ((const FileHeader *)file.bytes)->e_shoff + index * sizeof *section;
    if (!holds(file, offset, sizeof *section))
        return false;
    memcpy(section, file.bytes + offset, sizeof *section);
    return true;
}

static void append_sections(ElfFile file, const char *name, Buffer *contents) {
    const FileHeader *header = (const FileHeader *)file.bytes;
    SectionHeader first, names, section;
    if (!holds(file, 0, sizeof *header) || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_shentsize != sizeof section || !read_section_header(file, 0, &first))
        return;
    /* Numbers that are too large for the file's header are kept in the first section's. */
    size_t count = header->e_shnum ? header->e_shnum : first.sh_size;
    if (!read_section_header(file, header->e_shstrndx == SHN_XINDEX ? first.sh_link : header->e_shstrndx, &names))
        return;
    size_t name_size = strlen(name) + 1;
    for (size_t i = 0; i < count && read_section_header(file, i, &section); i++) {
        size_t name_offset = names.sh_offset + section.sh_name;
        if (holds(file, name_offset, name_size) && memcmp(file.bytes + name_offset, name, name_size) == 0 &&
            holds(file, section.sh_offset, section.sh_size))
            buffer_append(contents, file.bytes + section.sh_offset, section.sh_size);
    }
}

Buffer elf_read_section(Arena *arena, const char *path, const char *name) {
    Buffer contents = buffer_new(arena);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return contents;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes != MAP_FAILED) {
        append_sections((ElfFile){.bytes = bytes, .size = size}, name, &contents);
        munmap(bytes, size);
    }
    return contents;
}
