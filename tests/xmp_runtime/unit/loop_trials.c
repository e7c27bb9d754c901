#include "model.h"
#include "trials.h"

enum { FIRST, LAST, STEP };
enum { PERIOD = 2, WIDTH, PART_WORDS = 6 };

static bool is_in_range(const Word *range, Word index) {
    bool is_between =
        range[STEP] > 0 ? index >= range[FIRST] && index <= range[LAST] : index <= range[FIRST] && index >= range[LAST];
    return is_between && (index - range[FIRST]) % range[STEP] == 0;
}

void try_loop(void) {
    accc_xmp_at(__FILE__, __LINE__);
    Array array = array_new((Wish){.name = "a", .rank = draw(1, 2)});
    const Axis *axis = &array.axes[0];
    Word all[3], own[3], part[PART_WORDS];
    own[FIRST] = all[FIRST] = draw((int)axis->lower, (int)axis->upper);
    own[LAST] = all[LAST] = draw((int)axis->lower, (int)axis->upper);
    Word step = draw(1, draw(1, 9));
    own[STEP] = all[STEP] = (all[FIRST] <= all[LAST]) == (draw(0, 9) > 0) ? step : -step;
    accc_xmp_narrow(array.template, axis->template_axis, axis->offset, own);
    accc_xmp_part(array.template, axis->template_axis, part);

    for (Word i = axis->lower; i <= axis->upper; i++) {
        Word index = i + axis->offset;
        bool is_owned = axis_owner(axis, i) == axis_part(&array, axis, own_rank);
        EXPECT(is_owned, accc_xmp_owns(array.template, axis->template_axis, index));
        EXPECT(is_owned,
               index >= part[FIRST] && index <= part[LAST] && (index - part[FIRST]) % part[PERIOD] < part[WIDTH]);
        bool needs_guard = axis->format == ACCC_XMP_CYCLIC_OF;
        EXPECT(is_owned && is_in_range(all, i), is_in_range(own, i) && (is_owned || !needs_guard));
    }
    array_free(&array);
}
