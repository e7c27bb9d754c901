/* Code between the levels runs once, and the lanes below it see what it wrote. */
// refused-by-mncore: cannot scatter stores
#include "../parts/compare.h"

enum { X = 6, Y = 9, Z = 41 };

typedef struct {
    int tickets[X], row_tickets[X][Y], ends[X];
    double values[X][Y][Z];
} Results;

static void nest(Results *results, int on_device) {
#pragma acc parallel loop gang num_workers(4) vector_length(32) copy(results[0 : 1]) if (on_device)
    for (int i = 0; i < X; i++) {
        int ticket = ++results->tickets[i] + i;
        struct {
            double scale;
            char shift;
        } line = {0.5 * ticket, (char)i};
#pragma acc loop worker
        for (int j = 0; j < Y; j++) {
            long row_ticket = (results->row_tickets[i][j] += j + 1);
            double *row = results->values[i][j];
            row[0] = ticket;
#pragma acc loop vector
            for (int k = 1; k < Z; k++)
                row[k] = row[0] + line.scale * k + line.shift + (double)row_ticket;
            row[0] += row[Z - 1] + row[33];
            row_ticket *= 2;
#pragma acc loop vector
            for (int k = 1; k < Z; k++)
                row[k] += row[0] - (double)row_ticket;
        }
        results->ends[i] += (int)results->values[i][Y - 1][Z - 1] + ticket;
    }
}

/* One lane assigns a variable of the level above, which that level then reads. */
static void search(void) {
    int places[X][Y];
#pragma acc parallel loop gang num_workers(3) copyout(places)
    for (int i = 0; i < X; i++) {
        int chosen_row = -1;
#pragma acc loop worker
        for (int j = 0; j < Y; j++) {
            int place = -1;
#pragma acc loop vector
            for (int k = 0; k < Z; k++)
                if (k == 5 * j + i)
                    place = k;
            places[i][j] = place;
            if (j == i + 2)
                chosen_row = j;
        }
        places[i][chosen_row] += 1000;
    }
    EACH(i, X)
        EACH(j, Y)
            CHECK_EQUAL((5 * j + i < Z ? 5 * j + i : -1) + (j == i + 2 ? 1000 : 0), places[i][j]);
}

int main(void) {
    static Results got, want;
    nest(&got, 1);
    nest(&want, 0);
    EACH(i, X) {
        CHECK_EQUAL(1, got.tickets[i]);
        CHECK_EQUAL(want.ends[i], got.ends[i]);
        EACH(j, Y) {
            CHECK_EQUAL(j + 1, got.row_tickets[i][j]);
            EACH(k, Z)
                CHECK_EQUAL(want.values[i][j][k], got.values[i][j][k]);
        }
    }
    search();
}
