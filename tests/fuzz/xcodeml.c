/* The XcodeML reader, and the stages that trust what it has accepted. */
#include "fuzzer.h"
#include "translation.h"
#include "xcodeml/xml.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    fuzz_translate(xcodeml_read(&arena, &diagnostics, "input.xml", (const char *)data, size));
    arena_free(&arena);
    return 0;
}
