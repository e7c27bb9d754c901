// What it takes to run a loop in parallel leaves all results as they were.
// targets: host cuda
// clang-format off
#include "parts/twice.h"

static void scale(long *row, int count, long factor) {
    EACH(j, count) row[j] *= factor;
}

static void split(long value, long *high, long *low) {
    *high = value / 8;
    *low = value % 8;
}

static void last_values(void) {
    TWICE(long t = 7, u = 8; int i, j = -1; for (i = 0; i < n; i++) for (j = 0; j < m; j++) { t = a[i * m + j]; b[i * m + j] = t; }
          EACH(k, n) EACH(l, m - 100) { u = l; c[k] += u; } r[0] = t; r[1] = u; r[2] = i; r[3] = j;);
    TWICE(long t = 7; double d = 1; int none = 5; EACH(i, n) EACH(j, m) if (a[i * m + j] == -17) { t = -i * 5000000000 + j; d = j / 4.0; }
          for (long i = n * m; i > 0; i--) { if (a[i] == 99) none = i; if (a[i] == 3) t = t * 0 - i; } r[0] = t; r[1] = d * 4; r[2] = none;);
    TWICE(int seen = 0; EACH(i, n * m) if (a[i] == 50) seen = 1; r[0] = seen; EACH(i, n * m) b[ix[i]] = 4;);
    TWICE(EACH(i, n) EACH(k, 3) { EACH(j, m) c[j] = a[i * m + j] + k; EACH(j, m) b[(i * 3 + k) % 90 * m + j] = c[m - 1 - j]; });
    TWICE(EACH(i, n) EACH(k, 2) { EACH(j, m) c[j + 2] = a[i * m + j] + k; EACH(j, m) b[(i * 2 + k) * m + j] = c[m + 1 - j]; });
    TWICE(long w[3] = {0}; EACH(i, n * m) { w[0] = a[i]; for (int k = 1; k < 3; k++) w[k] = w[k - 1] + k; b[i] = w[2]; } r[0] = w[1];);
}

static void inductions_and_calls(void) {
    TWICE(int k = 3; long *p = b; EACH(i, n) { EACH(j, m) { a[k++] = i; *p++ = j; } k += 2; } r[0] = k; r[1] = p - b;);
    TWICE(EACH(t, n * m) { int i = t / m, j = t % m; a[i * m + j] += i - j; } EACH(i, n) scale(b + i * m, m, i););
    TWICE(long high, low = 0; EACH(i, n * m) { split(a[i], &high, &low); b[i] = high - low; } r[0] = low;);
}

static void reductions(void) {
    TWICE(long s = 1, top = -99; unsigned bits = 0; _Bool all = 1;
          EACH(i, n) EACH(j, m) { s -= a[i * m + j]; top = top < b[j] ? b[j] : top; bits ^= i * j; all = all && a[j] < 60; }
          r[0] = s; r[1] = top; r[2] = bits; r[3] = all;);
    TWICE(EACH(i, n) EACH(j, i) b[i - 1] += a[j]; EACH(i, n) EACH(j, m) if (i > 0 && a[j] > 0) c[i - 1] += j;);
    TWICE(long s = 0; EACH(i, n * m) s += a[i]; long mean = s % 5; EACH(i, n * m) a[i] -= mean; r[0] = 0; EACH(i, n * m) r[0] += a[i];);
    TWICE(long (*bins)[64] = (void *)c; EACH(i, n * m) { (*bins)[ix[i]] += a[i]; if (b[i] > 0) (*bins)[ix[i] / 2]--; }
          long most[5] = {0, 99}; EACH(i, n * m) { int k = ix[i] % 5; most[k] = most[k] < a[i] ? a[i] : most[k]; } EACH(k, 5) r[k] = most[k];);
}

static void reshaped_nests(void) {
    TWICE(EACH(i, n) { c[i] = 0; EACH(j, m) { b[j] += a[i * m + j]; c[i] += a[i * m + j] * j; } });
    TWICE(for (int i = 1; i < n; i++) { long t = b[i]; EACH(j, m) a[i * m + j] += a[(i - 1) * m + j] % 9 + t; });
    TWICE(EACH(k, n) { long t = a[k * m + 5]; EACH(j, m) a[k * m + j] += t + a[(k + 1) * m + j]; });
    TWICE(EACH(i, 900) { a[i + 1] = b[i]; c[i] = a[i]; } EACH(i, 900) { c[i] += a[i]; a[i + 1] = b[i] + i; });
    TWICE(EACH(i, n * m) b[i] = a[i] + 1; long s = 0; for (int k = 2; k < n * m + 2; k++) s += b[k - 2]; r[0] = s;
          EACH(i, n * m) a[i] = b[i] + s; EACH(i, n * m) c[i] = a[i + 1]; EACH(i, n * m) a[i] = -c[i];);
}

int main(void) {
    last_values();
    inductions_and_calls();
    reductions();
    reshaped_nests();
}
