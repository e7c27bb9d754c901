/* The directives of OpenACC and XcalableMP, each time in the same C function or Fortran subroutine, so that every
 * change to an input is a change to a directive. An input is in Fortran if its first line is "fortran". A line that
 * begins with "acc " or "xmp " is a directive, "=" is an assignment of sections, and any other line is a loop nest. */
#include "frontend/fortran/fortran_frontend.h"
#include "fuzzer.h"
#include "translation.h"
#include "translator/xmp/fortran/rewrite_fortran.h"

#include <string.h>

typedef struct Frame {
    const char *head, *sentinel, *assignment, *nest, *tail;
} Frame;

static const Frame c_frame = {
    .head = "struct cell { int k; float *p, v[4]; };\n"
            "int g(int);\n"
            "void f(int n, float *p, struct cell *c) {\n"
            "int i, j, w[4];\n"
            "float s = 0, a[8][8], b[8][8];\n",
    .sentinel = "#pragma ",
    .assignment = "a[0:4][:] = b[4:4][:];\n",
    .nest = "for (i = 0; i < n; i++) for (j = 0; j < 8; j++) s += a[i][j] = b[i][j];\n",
    .tail = "}\n",
};

static const Frame fortran_frame = {
    .head = "subroutine f(n, p)\n"
            "type cell; integer k; real, pointer :: p(:); real v(4); end type\n"
            "type(cell) c\n"
            "integer n, i, j, w(4)\n"
            "real s, a(8, 8), b(8, 8), p(:)\n"
            "logical l\n"
            "integer, external :: g\n",
    .sentinel = "!$",
    .assignment = "a(:, 1:4) = b(:, 5:8)\n",
    .nest = "do i = 1, n; do j = 1, 8; a(j, i) = b(j, i); s = s + b(j, i); end do; end do\n",
    .tail = "end\n",
};

static Buffer write_program(Arena *arena, const Frame *frame, const char *lines) {
    Buffer text = buffer_new(arena);
    buffer_puts(&text, frame->head);
    while (*lines) {
        int length = (int)strcspn(lines, "\r\n");
        if (strncmp(lines, "acc ", 4) == 0 || strncmp(lines, "xmp ", 4) == 0)
            buffer_printf(&text, "%s%.*s\n", frame->sentinel, length, lines);
        else
            buffer_puts(&text, *lines == '=' ? frame->assignment : frame->nest);
        lines += length + (lines[length] != '\0');
    }
    buffer_puts(&text, frame->tail);
    return text;
}

static void translate_c(Diagnostics *diagnostics, const char *lines) {
    Buffer text = write_program(diagnostics->arena, &c_frame, lines);
    CSource source = {.path = "input.c", .flavor = "gcc", .text = text.bytes, .length = text.length, .predefines = ""};
    fuzz_translate_c(diagnostics, source, strstr(text.bytes, "#pragma xmp"));
}

static void translate_fortran(Diagnostics *diagnostics, const char *lines) {
    Arena *arena = diagnostics->arena;
    Buffer text = write_program(arena, &fortran_frame, lines), rewritten = buffer_new(arena);
    FortranSource source = {
        .path = "input.f90",
        .text = text.bytes,
        .length = text.length,
        .options = {.integer_kind = 4, .real_kind = 4, .double_kind = 8, .real_4_kind = 4, .real_8_kind = 8},
    };
    if (!strstr(text.bytes, "!$xmp")) {
        fuzz_translate(fortran_parse(arena, diagnostics, &source));
        return;
    }
    const XmpOutline *outline = fortran_outline_xmp(arena, diagnostics, &source);
    if (outline)
        xmp_rewrite_fortran(outline, &rewritten);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char fortran_mark[] = "fortran\n";
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const char *lines = arena_copy(&arena, (const char *)data, size);
    if (strncmp(lines, fortran_mark, strlen(fortran_mark)) == 0)
        translate_fortran(&diagnostics, lines + strlen(fortran_mark));
    else
        translate_c(&diagnostics, lines);
    arena_free(&arena);
    return 0;
}
