/* Line markers, include lines and the places of messages name files, and the compiler reads those through
 * buffer_read_file. In a fuzzer the linker sends its calls here, so that no input has a file opened. */
#include "no_files.h"

#include "xcodeml/support/buffer.h"

#include <errno.h>
#include <string.h>

static struct {
    const char *path, *bytes;
    size_t length;
} offered;

void fuzz_offer_file(const char *path, const char *bytes, size_t length) {
    offered.path = path;
    offered.bytes = bytes;
    offered.length = length;
}

bool read_offered_file(Buffer *buffer, const char *path) __asm__("__wrap_buffer_read_file");

bool read_offered_file(Buffer *buffer, const char *path) {
    if (!offered.path || strcmp(path, offered.path) != 0) {
        errno = ENOENT;
        return false;
    }
    buffer_append(buffer, offered.bytes, offered.length);
    return true;
}
