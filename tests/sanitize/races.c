// options: -fsanitize=acc -w
// messages-at-run-time
enum { N = 30 };

static int a[N + 1], b[N], counts[4];
static volatile int sink;

static void missing_reductions(void) {
    int sum = 0, largest = 0;
#pragma acc parallel loop // expect-note: add reduction(+:sum) here
    for (int i = 0; i < N; i++)
        sum += i; // expect-error: race: one iteration reads 'sum', which another writes
    sink = sum;
#pragma acc parallel loop copy(largest) // expect-note: add reduction(max:largest) here
    for (int i = 0; i < N; i++)
        if (i > largest) // expect-note: the other iteration reads it here
            largest = i; // expect-error: race: one iteration writes 'largest'
#pragma acc parallel loop gang
    for (int i = 0; i < N; i++) {
        int row = 0;
#pragma acc loop vector // expect-note: add reduction(+:row) here
        for (int k = 0; k < N; k++)
            row += k; // expect-error: race: one iteration reads 'row'
        b[i] = row;
    }
}

static void missing_private(void) {
    int work[2], shared = 0;
#pragma acc parallel loop // expect-note: add private(work) here
    for (int i = 0; i < N; i++) {
        work[1] = i; // expect-error: race: one iteration writes 'work[1]', which another writes
        b[i] = work[1];
    }
#pragma acc kernels loop independent copy(shared) // expect-note: add private(shared) here
    for (int i = 0; i < N; i++) {
        shared = i; // expect-error: race: one iteration writes 'shared'
        b[i] = shared;
    }
#pragma acc parallel loop gang private(work)
    for (int i = 0; i < N; i++) {
        int row[N];
#pragma acc loop vector // expect-note: add private(work) here
        for (int k = 0; k < N; k++) {
            work[0] = k; // expect-error: race: one iteration writes element 0 of 'work'
            row[k] = work[0];
        }
        b[i] = row[i];
    }
#pragma acc parallel loop gang
    for (int i = 0; i < N; i++) {
        int kept = i;
#pragma acc loop vector // expect-note: add private(kept) here
        for (int k = 0; k < 4; k++) {
            kept = k; // expect-error: race: one iteration writes 'kept'
            if (i == 0)
                counts[k] = kept;
        }
        b[i] = kept;
    }
}

static void missing_atomic(void) {
    int next = 0;
#pragma acc parallel loop // expect-note: add copy(next)
    for (int i = 0; i < N; i++) {
#pragma acc atomic capture // expect-error: race: one gang updates 'next' atomically, but the others do not see that
        b[i] = next++;
    }
#pragma acc parallel loop // expect-note: put 'atomic update' before the statement
    for (int i = 0; i < N; i++)
        counts[i % 4]++; // expect-error: race: one iteration reads 'counts[0]' (as 'counts[i % 4]')
}

/* In the last two, running the iterations in order gives what was meant. */
static void dependences(void) {
#pragma acc parallel loop // expect-note: add seq here
    for (int i = 1; i < N; i++)
        a[i] = a[i - 1] + 1; // expect-error: race: one iteration reads 'a[1]' (as 'a[i - 1]'), which another writes
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        a[i] = a[i + 1] + 1; // expect-error: race: one iteration writes 'a[1]' (as 'a[i]'), which another reads
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        b[i] = a[0]; // expect-note: the other iteration reads it here
        if (i == N - 1)
            a[0] = -1; // expect-error: race: one iteration writes 'a[0]'
    }
}

static void no_barrier_between_gang_loops(void) {
#pragma acc parallel copy(a) // expect-note: split the region between the two
    {
#pragma acc loop gang
        for (int i = 0; i < N; i++)
            a[i] = 2 * i; // expect-error: race: one gang writes 'a[10]'
#pragma acc loop gang
        for (int i = 0; i < N - 1; i++)
            b[i] = a[i + 1]; // expect-note: the other gang reads it here
    }
}

static void sum_that_is_not_complete(void) {
    int outer = 0;
#pragma acc parallel copy(a)
    {
        int sum = 0;
#pragma acc loop reduction(+ : sum) // expect-note: end the region after this loop
        for (int i = 0; i < N; i++)
            sum += i;
        int mean = sum / N; // expect-error: race: one gang reads 'sum', which holds only that gang's share
#pragma acc loop
        for (int i = 0; i < N; i++)
            a[i] = mean;
    }
#pragma acc parallel reduction(+ : outer)
    {
#pragma acc loop reduction(+ : outer)
        for (int i = 0; i < N; i++)
            outer += i;
        outer += 1;
#pragma acc loop
        for (int i = 0; i < N; i++)
            b[i] = outer; // expect-error: race: one gang reads 'outer'
    }
}

static void temporary_after_its_loop(void) {
    int last = 0, again = 0;
#pragma acc parallel
    {
#pragma acc loop // expect-note: add private(last) here
        for (int i = 0; i < N; i++) {
            last = again = 2 * i;
            a[i] = last + again;
        }
#pragma acc loop
        for (int i = 0; i < N; i++) {
            if (i > 0)
                again = i;
            b[i] = last; // expect-error: race: one gang reads 'last', whose value depends on the iteration
            if (i > 0)
                b[i] += again;
        }
    }
}

static void table_that_each_gang_fills_in_part(void) {
    int table[N] = {0};
#pragma acc parallel firstprivate(table)
    {
#pragma acc loop
        for (int k = 0; k < N; k++)
            table[k] = k; // expect-note: give that loop 'seq' or 'vector' and no 'gang'
#pragma acc loop
        for (int i = 0; i < N; i++)
            b[i] = table[i / 2]; // expect-error: race: one gang reads element 5 of 'table'
    }
    /* Each gang reads only its own share, or adds all that it has to the whole. */
#pragma acc parallel firstprivate(table)
    {
#pragma acc loop gang(static : *)
        for (int k = 0; k < N; k++)
            table[k] = k;
#pragma acc loop gang(static : *)
        for (int i = 0; i < N; i++)
            b[i] = table[i];
        for (int i = 0; i < N; i++) {
#pragma acc atomic
            a[i] += table[i];
        }
    }
}

static void not_races(void) {
    int temporary, found = 0, work[2], total = 0;
#pragma acc parallel loop copy(found)
    for (int i = 0; i < N; i++) {
        temporary = a[i];
        if (temporary >= 0)
            found = 1;
#pragma acc atomic
        counts[i % 4] += temporary;
        b[i] = counts[0];
    }
#pragma acc parallel private(work) copy(total)
    {
        int share = 0;
#pragma acc loop gang
        for (int i = 0; i < N; i++) {
            work[0] = i;
            share += work[0];
        }
#pragma acc loop gang reduction(+ : share)
        for (int i = 0; i < N; i++)
            share += i;
#pragma acc atomic
        total += 2 * share;
    }
#pragma acc kernels
    for (int i = 1; i < N; i++)
        a[i] = a[i - 1];
}

int main(void) {
    missing_reductions();
    missing_private();
    missing_atomic();
    dependences();
    no_barrier_between_gang_loops();
    sum_that_is_not_complete();
    temporary_after_its_loop();
    table_that_each_gang_fills_in_part();
    not_races();
}
