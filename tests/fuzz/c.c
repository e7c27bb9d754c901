/* The C front end, from the text that the host compiler's preprocessor leaves, and the stages that take its tree.
 * Words in the first line choose the options: clang, xmp, packed. */
#include "frontend/c/c_frontend.h"
#include "fuzzer.h"
#include "translation.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const char *text = arena_copy(&arena, (const char *)data, size);
    const char *options = arena_copy(&arena, text, strcspn(text, "\n"));
    bool is_packed = strstr(options, "packed");
    CSource source = {.path = "input.c",
                      .flavor = strstr(options, "clang") ? "clang" : "gcc",
                      .text = text,
                      .length = size,
                      .predefines = "",
                      .short_enums = is_packed,
                      .pack_structs = is_packed};
    c_may_have_directives(text, size);
    fuzz_translate_c(&diagnostics, source, strstr(options, "xmp"));
    arena_free(&arena);
    return 0;
}
