/* Workers that run different numbers of vector loops, of different lengths, must not wait for each other. */
#include "../parts/compare.h"

enum { BLOCKS = 5, ROWS = 11 };

#define ROWS_OF(block) ((block) * 7 % (ROWS + 1))
#define LENGTH_OF(block, row) (((block) * 31 + (row) * 17) % 5 * 19)

static int serial_row(int block, int row) {
    int sum = 0;
    EACH(pass, row % 3)
        EACH(k, LENGTH_OF(block, row))
            sum += SAMPLE(k + pass);
    return sum;
}

static void ragged(int gangs, int workers, int lanes) {
    int sums[BLOCKS][ROWS] = {{0}}, totals[BLOCKS];
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes) copyout(totals)
    for (int block = 0; block < BLOCKS; block++) {
        int total = 0;
#pragma acc loop worker reduction(+ : total)
        for (int row = 0; row < ROWS_OF(block); row++) {
            int sum = 0;
            for (int pass = 0; pass < row % 3; pass++) {
#pragma acc loop vector reduction(+ : sum)
                for (int k = 0; k < LENGTH_OF(block, row); k++)
                    sum += SAMPLE(k + pass);
            }
            sums[block][row] += sum;
            total += sum;
        }
        totals[block] = total;
    }
    EACH(block, BLOCKS) {
        int total = 0;
        EACH(row, ROWS) {
            CHECK_EQUAL(row < ROWS_OF(block) ? serial_row(block, row) : 0, sums[block][row]);
            total += sums[block][row];
        }
        CHECK_EQUAL(total, totals[block]);
    }
}

static void sparse_rows(void) {
    enum { ORDER = 23 };
    int start[ORDER + 1] = {0};
    double products[ORDER];
    EACH(row, ORDER)
        start[row + 1] = start[row] + LENGTH_OF(0, row);
#pragma acc parallel loop gang worker num_workers(4) vector_length(32) copyout(products)
    for (int row = 0; row < ORDER; row++) {
        double sum = row;
#pragma acc loop vector reduction(+ : sum)
        for (int k = start[row]; k < start[row + 1]; k++)
            sum += SAMPLE(k);
        products[row] = sum;
    }
    EACH(row, ORDER) {
        double sum = row;
        for (int k = start[row]; k < start[row + 1]; k++)
            sum += SAMPLE(k);
        CHECK_EQUAL(sum, products[row]);
    }
}

int main(void) {
    ragged(2, 4, 32);
    ragged(7, 3, 64);
    ragged(1, 1, 1);
    sparse_rows();
}
