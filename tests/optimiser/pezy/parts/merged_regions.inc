/* Included twice: NAME tells the copies apart, and ACC is a directive in only one. */

/* A loop that ends on a reduction, with pointers that swap. */
static void NAME(relax)(Data *data, int n) {
    long *a = data->a, *b = data->b, change = 1000;
    int rounds = 0;
    memcpy(b, a, n * sizeof *a);
    ACC(kernels copy(a[:n], b[:n])) {
        long *from = a, *to = b;
        while (change > 12) {
            change = 0;
            ACC(loop independent reduction(max : change))
            for (int i = 1; i < n - 1; i++) {
                to[i] = (from[i - 1] + 2 * from[i] + from[i + 1]) / 4;
                change = labs(to[i] - from[i]) > change ? labs(to[i] - from[i]) : change;
            }
            long *old = from;
            from = to;
            to = old;
            rounds++;
        }
    }
    data->results[0] = change;
    data->results[1] = rounds;
}

/* Scalar code that reads and writes the arrays, and jumps. */
static void NAME(steer)(Data *data, int n) {
    long *restrict a = data->a, *restrict b = data->b, last = -1;
    int found = 0;
    ACC(kernels copy(a[:n], b[:n], found))
    for (int step = 0; step < 6; step++) {
        long pivot = halve(a[n - 1 - step]);
        if (step == 1)
            continue;
        b[step] = pivot;
        ACC(loop independent)
        for (int i = 0; i < n; i++) {
            a[i] += b[n - 1 - i] + pivot;
            if (step == 3 && i == n / 2)
                found = 1;
        }
        last = a[n / 3];
        if (found)
            break;
    }
    data->results[0] = last;
    data->results[1] = found;
}

/* No barrier is needed between these unless `shift` makes the pointers overlap. */
static void NAME(chain)(Data *data, int n, int shift) {
    long *a = data->a, *b = data->b, *c = shift ? a + shift : data->c, weights[70];
    memcpy(weights, a, sizeof weights);
    ACC(data copy(data->a, data->b, data->c))
    ACC(kernels) {
        ACC(loop independent)
        for (int i = 0; i < n; i++)
            a[i] = 3 * a[i] + i;
        ACC(loop independent)
        for (int i = 0; i < n; i++) {
            long sum = c[i];
            ACC(loop reduction(+ : sum))
            for (int k = 0; k < i % 71; k++)
                sum += k * a[i] + weights[k];
            b[i] = sum;
        }
    }
}

/* Reductions of other shapes, and atomics, whose results the next loop needs. */
static void NAME(tally)(Data *data, int n) {
    long *restrict a = data->a, *restrict b = data->b, bins[3] = {1, 2, 3};
    int odd = 5;
    double _Complex sum = 1;
    ACC(kernels copy(a[:n], b[:n], bins, odd))
    for (int step = 0; step < 2; step++) {
        ACC(loop independent reduction(+ : bins, sum))
        for (int i = 0; i < n; i++) {
            bins[i % 3] += a[i] % 7;
            sum += a[i] % 5 * I;
            ACC(atomic)
            odd += a[i] & 1;
        }
        ACC(loop independent)
        for (int i = 0; i < n; i++)
            a[i] = b[i] + bins[(i + 1) % 3] + odd + (long)cimag(sum);
    }
    data->results[0] = odd;
    data->results[1] = bins[2] + (long)creal(sum);
}

/* More gangs than the chip has PEs, and fewer. */
static void NAME(count_gangs)(Data *data, int n, int gangs) {
    long *a = data->a, sum = gangs;
    ACC(parallel loop gang num_gangs(gangs) reduction(+ : sum) copyin(a[:n]))
    for (int i = 0; i < n; i++)
        sum += a[i];
    data->results[0] += sum;
}

/* A gang reduction in one gang, whose result the next loop needs. */
static void NAME(one_gang)(Data *data, int n) {
    long *a = data->a, sum = 1;
    ACC(kernels num_gangs(1) copy(a[:n])) {
        ACC(loop independent gang reduction(+ : sum))
        for (int i = 0; i < n; i++)
            sum += a[i];
        ACC(loop independent gang)
        for (int i = 0; i < n; i++)
            a[i] += sum;
    }
}
