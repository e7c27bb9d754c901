/* The routines that act on the present table, on devices with memory of their own. */
// targets: cuda opencl pezy mncore
// no-launches
#include "check.h"

#include <openacc.h>

enum { N = 100 };
static int a[N];

static int on_device(int *element) {
    int value;
    acc_memcpy_from_device(&value, acc_deviceptr(element), sizeof value);
    return value;
}

static void only_the_first_entry_and_last_exit_copy(void) {
    a[3] = 1;
    int *device = acc_copyin(a, sizeof a);
    a[3] = 2;
    CHECK(acc_pcopyin(a + 10, sizeof(int)) == device + 10);
    CHECK(acc_present_or_create(a, sizeof a) == device);
    CHECK_EQUAL(1, on_device(a + 3));
    acc_copyout(a, sizeof a);
    acc_delete(a, sizeof a);
    CHECK_EQUAL(2, a[3]);
    acc_copyout(a, sizeof a);
    CHECK_EQUAL(1, a[3]);
    CHECK(!acc_is_present(a, sizeof a));
    acc_copyout(a, sizeof a);
}

static void finalize_leaves_the_structured_count(void) {
    a[0] = 5;
#pragma acc data copy(a)
    {
        acc_create(a, sizeof a);
        acc_create(a, sizeof a);
        a[0] = 6;
        acc_copyout_finalize(a, sizeof a);
        acc_delete(a, sizeof a);
        CHECK(acc_is_present(a, sizeof a));
        CHECK_EQUAL(6, a[0]);
    }
    CHECK_EQUAL(5, a[0]);
    CHECK(!acc_is_present(a, 0));
}

static void addresses_translate_both_ways(void) {
    int *device = acc_create(a + 10, 20 * sizeof(int));
    CHECK(device != a + 10);
    CHECK(acc_deviceptr(a + 29) == device + 19);
    CHECK(acc_hostptr(device + 19) == a + 29);
    CHECK(!acc_deviceptr(a + 9) && !acc_deviceptr(a + 30) && !acc_deviceptr(NULL));
    CHECK(!acc_hostptr(device + 20) && !acc_hostptr(NULL));
    CHECK(acc_is_present(a + 29, 0));
    CHECK(!acc_is_present(a + 29, 2 * sizeof(int)));
    acc_delete_finalize(a + 10, sizeof(int));
    CHECK(!acc_hostptr(device));
}

static void updates_move_only_their_bytes(void) {
    a[0] = a[1] = 7;
    acc_copyin(a, sizeof a);
    a[0] = a[1] = 8;
    acc_update_device(a + 1, sizeof(int));
    a[0] = a[1] = a[2] = 9;
    acc_update_self(a, 2 * sizeof(int));
    CHECK(a[0] == 7 && a[1] == 8 && a[2] == 9);
    acc_delete(a, sizeof a);
}

static void mapped_memory_stays_until_it_is_unmapped(void) {
    int *device = acc_malloc(2 * sizeof a), value = 11;
    acc_memcpy_to_device(device, &value, sizeof value);
    acc_memcpy_device(device + N, device, sizeof value);
    acc_map_data(a, device + N, sizeof a);
    acc_copyout_finalize(a, sizeof a);
    CHECK_EQUAL(11, on_device(a));
    acc_unmap_data(a);
    CHECK(!acc_is_present(a, sizeof a));
    acc_free(device);
}

static size_t free_memory(void) {
    return acc_get_property(0, acc_device_current, acc_property_free_memory);
}

static int free_memory_falls_and_rises(void) {
    size_t before = free_memory();
    void *memory = acc_malloc(1000);
    size_t during = free_memory();
    acc_free(memory);
    return during + 1000 <= before && free_memory() >= during + 1000;
}

static void free_memory_follows_each_allocation(void) {
    /* Other processes on a GPU change its free memory too. */
    for (int attempt = 1; !free_memory_falls_and_rises(); attempt++)
        CHECK(attempt < 100);
    CHECK(!acc_malloc(0));
    CHECK(!acc_malloc((size_t)1 << 60));
    CHECK(!acc_get_property(0, acc_device_current, acc_property_shared_memory_support));
}

int main(void) {
    only_the_first_entry_and_last_exit_copy();
    finalize_leaves_the_structured_count();
    addresses_translate_both_ways();
    updates_move_only_their_bytes();
    mapped_memory_stays_until_it_is_unmapped();
    free_memory_follows_each_allocation();
    return 0;
}
