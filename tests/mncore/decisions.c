/* Which code gets lanes. Results cannot show that, since one lane gives the same. */
// targets: mncore
// options: -fno-acc-anneal
void own_atomics(int n, int *restrict counts, int *restrict tickets) {
#pragma acc parallel loop copy(counts[0:n], tickets[0:n]) // expect-info: a lane for each iteration of 1 loop
    for (int i = 0; i < n; i++) {
#pragma acc atomic capture
        tickets[i] = counts[i]++;
    }
}

int atomic_sum(int n, const int *x) {
    int sum = 0;
#pragma acc parallel loop copyin(x[0:n]) copy(sum)
    for (int i = 0; i < n; i++) {
#pragma acc atomic // expect-info: the atomic update becomes a reduction
        sum += x[i];
    }
    return sum;
}

void work_space_of_a_gang(int n, int *x) {
    int powers[8];
#pragma acc parallel copy(x[0:n]) private(powers)
#pragma acc loop gang // expect-info: a lane for each iteration of 1 loop
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < 8; k++) // expect-info: loop runs in order within a lane
            powers[k] = x[i] << k;
        x[i] = powers[3] + powers[7];
    }
}

void plain_loops(float x[64][64], float *sum) {
#pragma acc serial copy(x[0:64], sum[0:1])
    {
        for (int i = 0; i < 64; i++) // expect-info: a lane for each iteration of 2 loops
            for (int j = 0; j < 64; j++)
                x[i][j] *= 2;
        float total = 0;
        for (int i = 0; i < 64; i++) // expect-info: a reduction clause would allow its terms to be reordered
            total += x[i][i];
        *sum = total;
    }
}

int counts_gangs(void) {
    int gangs = 0;
#pragma acc parallel num_gangs(7) reduction(+ : gangs) // expect-info: each gang is one lane
    gangs++;
    return gangs;
}

double not_a_number(double x) {
#pragma acc serial copy(x)
    x = x < 0 ? __builtin_nan("") : x; // expect-warning: the machine has no NaN
    return x;
}
