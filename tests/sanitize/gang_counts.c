// options: -fsanitize=acc -w
// messages-at-run-time
enum { N = 30 };

static int a[N];
static char bins[4];
static volatile int sink;

static void forgotten_loops(void) {
    short sum = 0, more = 0;
    double product = 1;
#pragma acc parallel reduction(+ : sum) // expect-note: no clause says how many gangs this region has
    for (int i = 0; i < N; i++)         // expect-note: put a 'loop' directive before this loop
        sum += a[i];                    // expect-error: gang count: every gang repeats this update of 'sum'
#pragma acc parallel
    for (int i = 0; i < N; i++) {
#pragma acc atomic // expect-error: gang count: every gang repeats this update of 'bins[i % 4]'
        bins[i % 4]++;
    }
#pragma acc parallel reduction(+ : more) reduction(* : product) // expect-note: move the update out of this region
    {
#pragma acc loop reduction(+ : more)
        for (int i = 0; i < N; i++)
            more += a[i];
        product *= 2; // expect-error: gang count: every gang repeats this update of 'product'
    }
    sink = sum + more + (int)product;
}

static void same_for_any_number(int zero) {
    int sum = 0, largest = 0, flags = 0, next = 0, gangs = 0;
#pragma acc parallel reduction(max : largest) reduction(+ : sum, gangs) copy(flags)
    {
        gangs++;
        for (int i = 0; i < N; i++) {
            largest = a[i] > largest ? a[i] : largest;
            sum += zero;
#pragma acc atomic
            flags |= a[i];
        }
    }
#pragma acc parallel num_gangs(2) reduction(+ : sum)
    sum += 5;
#pragma acc parallel loop auto reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += a[i];
#pragma acc parallel loop seq reduction(+ : sum)
    for (int i = 0; i < N; i++)
        sum += a[i];
#pragma acc parallel reduction(+ : sum)
    {
        int share = 0;
#pragma acc loop gang
        for (int i = 0; i < N; i++)
            share += a[i];
        sum += share;
    }
#pragma acc parallel reduction(+ : sum) copy(next)
    for (int ticket = 0; ticket < N;) {
        sum += ticket;
#pragma acc atomic capture
        ticket = next++;
    }
    sink = sum + largest + flags + gangs;
}

int main(void) {
    for (int i = 0; i < N; i++)
        a[i] = i;
    forgotten_loops();
    same_for_any_number(0);
}
