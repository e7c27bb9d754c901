// targets: mncore
#pragma acc routine seq
static int depth(int n) {
    return n > 1 ? 1 + depth(n / 2) : 0;
}

void recurse(int n, int *out) {
#pragma acc parallel loop copy(out[0:n])
    for (int i = 0; i < n; i++)
        out[i] = depth(i); // expect-error: 'depth' is recursive, and the machine has no calls
}
