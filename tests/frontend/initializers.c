// Elided braces, designators that go back or override, ranges, unions and strings.
// targets: host
// options: -w
#include "parts/agree.h"

struct point { int x, y; };
struct shape { struct point corners[2]; char name[4]; union { int id; short half; }; int last; };

#define SHAPE_SUM(...)                                                                                      \
    ({                                                                                                      \
        struct shape s = __VA_ARGS__;                                                                       \
        long sum = 0;                                                                                       \
        int parts[] = {s.corners[0].x, s.corners[0].y, s.corners[1].x, s.corners[1].y, s.name[0], s.name[1], \
                       s.half, s.last};                                                                     \
        for (int i = 0; i < 8; i++)                                                                         \
            sum = 16 * sum + parts[i];                                                                      \
        sum;                                                                                                \
    })

#define ROW_SUM(...)                                  \
    ({                                                \
        int row[][2] = __VA_ARGS__;                   \
        long sum = sizeof row;                        \
        for (int i = 0; i < sizeof row / 8; i++)      \
            sum = 100 * sum + 10 * row[i][0] + row[i][1]; \
        sum;                                          \
    })

#define INITIALIZERS(X)                                                                            \
    X(SHAPE_SUM({1, 2, 3, 4, "\5\6", 7, 8})) X(SHAPE_SUM({{{1}, 3}, {"\5"}, {7}}))                 \
    X(SHAPE_SUM({.corners[1].x = 1, 2, 3, 4})) X(SHAPE_SUM({1, 2, 3, 4, .corners[0].y = 9}))       \
    X(SHAPE_SUM({1, 2, 3, 4, .corners[0] = {9}})) X(SHAPE_SUM({point, point, .half = 3, 4}))       \
    X(SHAPE_SUM({.id = 1, .half = 2})) X(SHAPE_SUM({last: 5, corners: {[1] = {.y = {6}}}}))        \
    X(SHAPE_SUM({})) X(ROW_SUM({1, 2, 3})) X(ROW_SUM({[2][1] = 1, 2, [0] = 3, 4, 5}))              \
    X(ROW_SUM({[1 ... 3] = {1, 2}, [2][0] = 7})) X(ROW_SUM({[0 ... 1][1] = 4, 5}))

int main(void) {
    struct point point = {10, 11};
    CHECK_AGREEMENT(INITIALIZERS);
}
