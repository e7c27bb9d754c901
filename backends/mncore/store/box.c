#include "backends/mncore/store/box.h"

int64_t mn_box_volume(int rank, const MnBox *box) {
    int64_t volume = 1;
    for (int axis = 0; axis < rank; axis++)
        volume *= box->end[axis] - box->first[axis];
    return volume;
}

bool mn_box_next(int rank, const MnBox *box, int64_t *coordinates) {
    for (int axis = rank - 1; axis >= 0; axis--) {
        if (++coordinates[axis] < box->end[axis])
            return true;
        coordinates[axis] = box->first[axis];
    }
    return false;
}
