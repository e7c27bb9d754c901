/* Line markers, include lines and the places of messages name files, and the compiler reads those through
 * buffer_read_file. In a fuzzer the linker sends its calls here, so that no input has a file opened. */
#include <errno.h>
#include <stdbool.h>

struct Buffer;

bool refuse_file(struct Buffer *buffer, const char *path) __asm__("__wrap_buffer_read_file");

bool refuse_file(struct Buffer *buffer, const char *path) {
    (void)buffer, (void)path;
    errno = ENOENT;
    return false;
}
