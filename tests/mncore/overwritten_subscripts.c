/* The host reads a subscript where it is used, which is too late if a store may have replaced it by then. */
// targets: mncore
// expect-failure: keep the subscripts in an array of their own
enum { N = 8 };

static void permute(const int *order, int *cleared, int *out) {
#pragma acc parallel loop present(order [0:N], cleared [0:N], out [0:N])
    for (int i = 0; i < N; i++) {
        int place = order[i];
        cleared[i] = 0;
        out[place] = i;
    }
}

int main(void) {
    int order[N] = {7, 6, 5, 4, 3, 2, 1, 0}, out[N];
#pragma acc data copy(order) copyout(out)
    permute(order, order, out);
}
