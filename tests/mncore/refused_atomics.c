// targets: mncore
void tickets(int n, int *next, int *ticket) {
#pragma acc parallel loop copy(next[0:1], ticket[0:n])
    for (int i = 0; i < n; i++) {
#pragma acc atomic capture // expect-error: the machine has no atomic operations, and this one is no reduction
        ticket[i] = next[0]++;
    }
}
