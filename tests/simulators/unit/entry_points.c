#include "backends/common/entry_points.h"
#include "check.h"

#include <string.h>

/* `want` lists the kernels as "name[max_threads](type;type;)", with "*" for a pointer. */
static void check_found(EntryRule rule, const char *text, const char *want) {
    Arena arena = {0};
    Buffer got = buffer_new(&arena);
    EntryPointList entries = entry_points_find(&arena, text, rule);
    LIST_FOR (entry, entries) {
        buffer_printf(&got, "%s[%s](", entry.name, entry.max_threads);
        LIST_FOR (type, entry.value_types)
            buffer_printf(&got, "%s;", type ? type : "*");
        buffer_puts(&got, ")");
    }
    if (strcmp(want, got.bytes) != 0)
        fprintf(stderr, "got %s\n", got.bytes);
    CHECK(strcmp(want, got.bytes) == 0);
    arena_free(&arena);
}

int main(void) {
    const EntryRule pzcl = {.prefix = "pzc_"}, cuda = {.marker = "KERNEL", .prefix = ""};
    check_found(pzcl, "void pzc_a(void) {} void pzc_b() {}", "a[0]()b[0]()");
    check_found(pzcl, "void pzc_a(const unsigned long n, struct s v, const double *restrict x, float m[n][n]) {}",
                "a[0](unsigned long;struct s;*;*;)");
    check_found(pzcl, "void pzc_a(unsigned int, struct s, const size_t, long x __attribute__((unused))) {}",
                "a[0](unsigned int;struct s;size_t;long;)");
    check_found(pzcl, "extern \"C\" { void pzc_a(std::pair<int, char *> p, std::size_t, int n = 2 * 3) {} }",
                "a[0](std::pair<int, char *>;std::size_t;int;)");
    check_found(pzcl,
                "void pzc_declared(int); static void pzc_private(void) {} int pzc_table[] = {1};\n"
                "template <int N> void pzc_generic() {} struct S { void pzc_member() {} };\n"
                "/* void pzc_comment() {} */ // void pzc_line() {}\n"
                "#define M \\\n void pzc_macro() {}\n"
                "void helper(void) { puts(\"}\"); putchar('}'); int n = 1'000; } void pzc_real(int n) {}",
                "real[0](int;)");
    check_found(cuda, "void f(int n) {} KERNEL void __launch_bounds__(4 * 32, 2) k(int (*rows)[4], int n) {}",
                "k[4 * 32](*;int;)");
    check_found(pzcl, "} { ( void pzc_a(,) {} void pzc_b( {} \"", "");
    check_found(pzcl, "void pzc_a(,) {} void pzc_b( {} /*", "a[0](;)b[0]()");
    return 0;
}
