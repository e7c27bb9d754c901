struct pair {
    int first;
    double second;
};

int main(void) {
    int n = 8;
    double values[n], total = 0;
    struct pair pair = {1, 2.5};
#pragma acc parallel loop num_gangs(2) copyout(values [0:n]) reduction(+ : total)
    for (int i = 0; i < n; i++) {
        values[i] = i * pair.second;
        if (i == 3)
            continue;
        total += values[i];
    }
    return total != 62.5;
}
