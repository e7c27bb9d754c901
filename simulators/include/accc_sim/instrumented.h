/* What accc-pzcl inserts into C kernels. It follows their preprocessed text, so it sees all that <pzc_builtin.h>
 * declares but none of its macros. ACCC_PZ_IS_TIMED is 0 where accesses are only checked. */
#pragma GCC system_header

#include <accc_sim/kernel_table.h>

#define ACCC_SIM_MACHINE "pezy"

/* These are macros, and not the functions of <accc_sim/pezy_events.h>, since inlining those would take most of the
 * time that a file compiles in. */
#define ACCC_PZ_ISSUE(count) accc_sim_port.work.slots += count
#define ACCC_PZ_SPECIAL(count) accc_sim_port.pezy->special(count)
#define ACCC_PZ_WAIT(count)                                                                \
    accc_sim_port.work.first_use = accc_sim_port.work.slots < accc_sim_port.work.first_use \
                                       ? accc_sim_port.work.slots                          \
                                       : accc_sim_port.work.first_use

/* A load that a compiler would move out of a loop is reported in the loop's first round only. */
#define ACCC_PZ_FLAG(number) int accc_pz_is_loaded_##number = 0
#define ACCC_PZ_REARM(number) accc_pz_is_loaded_##number = 0
#define ACCC_PZ_IS_FIRST(number) (!accc_pz_is_loaded_##number && (accc_pz_is_loaded_##number = 1))

/* Reports or checks an access `offset` bytes behind the pointer, and gives the pointer to use. */
#define ACCC_PZ_ACCESS(action, pointer, offset, size, alignment, site) \
    ((__typeof__(pointer))((char *)ACCC_PZ_##action((AcccSimAddress)pointer + offset, size, alignment, site) - offset))

#define ACCC_PZ_CHECK_READ(at, size, alignment, site) ACCC_PZ_CHECK(at, alignment, 0, site)
#define ACCC_PZ_CHECK_WRITE(at, size, alignment, site) ACCC_PZ_CHECK(at, alignment, 1, site)

/* For one thread, an address always leads to the same place. */
ACCC_SIM_QUERY void *accc_pz_locate(AcccSimAddress at, unsigned alignment, int is_write, const AcccSimSite *site) {
    return accc_pz_is_plain(at, alignment) ? (void *)at : accc_sim_port.pezy->locate(at, alignment, is_write, site);
}

#if ACCC_PZ_IS_TIMED
#define ACCC_PZ_BEGIN
#define ACCC_PZ_LOAD accc_sim_port.pezy->load
#define ACCC_PZ_STORE accc_sim_port.pezy->store
#define ACCC_PZ_CHECK accc_pz_locate
#else
/* Starts each function. The copy stays in registers. */
#define ACCC_PZ_BEGIN \
    const AcccSimAddress accc_pz_start = accc_sim_port.memory.start, accc_pz_size = accc_sim_port.memory.size
#define ACCC_PZ_LOAD ACCC_PZ_CHECK_READ
#define ACCC_PZ_STORE ACCC_PZ_CHECK_WRITE
/* An offset that is not aligned becomes huge, so that one comparison does. */
#define ACCC_PZ_CHECK(at, alignment, is_write, site)                                                              \
    (__builtin_expect(ACCC_PZ_ROTATE(at - accc_pz_start, __builtin_ctz(alignment)) < accc_pz_size / alignment, 1) \
         ? (void *)(at)                                                                                           \
         : accc_pz_locate(at, alignment, is_write, site))
#define ACCC_PZ_ROTATE(bits, count) ((bits) >> count | (bits) << (64 - count) % 64)
#endif

static inline void accc_pz_leave_frame(const unsigned long *bytes) {
    accc_pz_leave(*bytes);
}

/* Takes stack up to the end of the enclosing block. */
#define ACCC_PZ_FRAME(name, bytes, site)                                            \
    const unsigned long name __attribute__((cleanup(accc_pz_leave_frame))) = bytes; \
    accc_pz_enter(name, site)

#define ACCC_PZ_VARIABLE(name, variable, offset) \
    static const AcccPzVariable name             \
        __attribute__((section("accc_variables"), aligned(8), used)) = {&variable, sizeof variable, offset}

/* The C library's own would reach neither the machine nor local memory. They move a word at a time where they can. */

static inline unsigned long accc_pz_piece(unsigned long left) {
    return left < sizeof(long) ? left : sizeof(long);
}

static inline void *accc_pz_memmove(const AcccSimSite *site, void *to, const void *from, unsigned long size) {
    ACCC_PZ_BEGIN;
    for (unsigned long left = size, piece; left; left -= piece) {
        piece = accc_pz_piece(left);
        unsigned long at = to > from ? left - piece : size - left, word;
        __builtin_memcpy(&word, ACCC_PZ_LOAD((AcccSimAddress)from + at, piece, 1, site), piece);
        accc_pz_use();
        __builtin_memcpy(ACCC_PZ_STORE((AcccSimAddress)to + at, piece, 1, site), &word, piece);
    }
    return to;
}

#define accc_pz_memcpy accc_pz_memmove

static inline void *accc_pz_memset(const AcccSimSite *site, void *to, int byte, unsigned long size) {
    ACCC_PZ_BEGIN;
    for (unsigned long at = 0, piece; at < size; at += piece) {
        piece = accc_pz_piece(size - at);
        __builtin_memset(ACCC_PZ_STORE((AcccSimAddress)to + at, piece, 1, site), byte, piece);
    }
    return to;
}
