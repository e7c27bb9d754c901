/* What accc-pzcl inserts into C kernels. It follows their preprocessed text, so it sees all that <pzc_builtin.h>
 * declares but none of its macros. ACCC_PZ_IS_TIMED is 0 where accesses are only checked. */
#pragma GCC system_header

#include <accc_sim/kernel_table.h>

#define ACCC_SIM_MACHINE "pezy"

#define ACCC_PZ_ISSUE(slots) accc_pz_issue(slots)
#define ACCC_PZ_SPECIAL(count) accc_pz_special(count)
#define ACCC_PZ_WAIT(count) accc_pz_use()

/* A load that a compiler would move out of a loop is reported in the loop's first round only. */
#define ACCC_PZ_FLAG(number) int accc_pz_is_loaded_##number = 0
#define ACCC_PZ_REARM(number) accc_pz_is_loaded_##number = 0
#define ACCC_PZ_IS_FIRST(number) (!accc_pz_is_loaded_##number && (accc_pz_is_loaded_##number = 1))

/* Reports or checks an access `offset` bytes behind the pointer, and gives the pointer to use. */
#define ACCC_PZ_ACCESS(action, pointer, offset, size, alignment, site) \
    ((__typeof__(pointer))((char *)action((const volatile char *)pointer + offset, size, alignment, site) - offset))

#define accc_pz_check_read(address, size, alignment, site) accc_pz_locate(address, alignment, 0, site)
#define accc_pz_check_write(address, size, alignment, site) accc_pz_locate(address, alignment, 1, site)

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

#if ACCC_PZ_IS_TIMED
#define accc_pz_read_piece accc_pz_load
#define accc_pz_write_piece accc_pz_store
#else
#define accc_pz_read_piece accc_pz_check_read
#define accc_pz_write_piece accc_pz_check_write
#endif

static inline unsigned long accc_pz_piece(unsigned long left) {
    return left < sizeof(long) ? left : sizeof(long);
}

static inline void *accc_pz_memmove(const AcccSimSite *site, void *to, const void *from, unsigned long size) {
    for (unsigned long left = size, piece; left; left -= piece) {
        piece = accc_pz_piece(left);
        unsigned long at = to > from ? left - piece : size - left, word;
        __builtin_memcpy(&word, accc_pz_read_piece((const char *)from + at, piece, 1, site), piece);
        accc_pz_use();
        __builtin_memcpy(accc_pz_write_piece((char *)to + at, piece, 1, site), &word, piece);
    }
    return to;
}

#define accc_pz_memcpy accc_pz_memmove

static inline void *accc_pz_memset(const AcccSimSite *site, void *to, int byte, unsigned long size) {
    for (unsigned long at = 0, piece; at < size; at += piece) {
        piece = accc_pz_piece(size - at);
        __builtin_memset(accc_pz_write_piece((char *)to + at, piece, 1, site), byte, piece);
    }
    return to;
}
