/* Two queues, a queue that waits for another, and synchronous work. timeline.sh knows the lines. */
enum { N = 1000 };

int main(void) {
    static double a[N], b[N];
    double sum = 0;
#pragma acc enter data copyin(a) create(b) async(1)
#pragma acc parallel loop present(a) async(1)
    for (int i = 0; i < N; i++)
        a[i] = i;
#pragma acc parallel loop present(a, b) wait(1) async(70)
    for (int i = 0; i < N; i++)
        b[i] = 2 * a[i];
#pragma acc update self(b) async(70)
#pragma acc wait(70)
#pragma acc parallel loop present(b) reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += b[i];
    return sum != N * (N - 1);
}
