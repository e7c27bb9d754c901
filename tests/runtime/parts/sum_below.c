long sum_below(int end) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum) num_gangs(4)
    for (int i = 0; i < end; i++)
        sum += i;
    return sum;
}
