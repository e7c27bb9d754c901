// Loops that only look parallel, and loops that are parallel for some values alone.
// targets: host cuda
// clang-format off
#include "parts/twice.h"

static void subscripts(void) {
    TWICE(EACH(i, 900) a[i + 1] = a[i] + 1; EACH(i, 900) b[i] = b[i + 1] * 2; EACH(i, 900) c[2 * i] = c[i] + 1;);
    TWICE(for (int i = 900; i > 0; i -= 3) a[i] = a[i + 3] + i; EACH(i, 900) b[ix[i]] = b[ix[i]] * 3 % 1001 + i;);
    TWICE(EACH(i, n * m) a[(unsigned char)i] = i; EACH(i, n * m) b[i / 2] = i; EACH(i, n * m) c[i % n] = i;);
    TWICE(for (unsigned i = 0; i < (unsigned)n * m; i++) a[i * 0x10000000u >> 28] = i;
          for (size_t i = 0; i < (size_t)m; i++) b[(i - 1) % m] = i;);
    TWICE(EACH(i, n) EACH(j, m) a[i * m + j + 1] += a[i * m + j]; EACH(i, n) EACH(j, n) b[i * n + j] += b[j * n + i];);
    TWICE(EACH(i, n) { EACH(j, m) a[(i + 1) * m + j + 1] = a[i * m + j] + 1; EACH(j, i) c[i] += c[j] % 5; });
    TWICE(EACH(i, 900) { int k = i; if (a[i] > 0) k = 0; b[k] = b[k] * 2 % 1001 + 1; });
    TWICE(EACH(i, 900) { if (i % 2) continue; a[i + 2] = a[i] + 1; } EACH(i, 600) ((char *)b)[i + 8] = (char)b[i / 8];);
}

static void only_for_some_values(int stride, int shift) {
    TWICE(EACH(i, n) EACH(j, m) a[i * stride + j] = a[i * stride + j] * 3 % 1001 + i;);
    TWICE(EACH(i, n * 3) a[i + 500] = a[i + 500 + shift] + 1; EACH(i, n) b[500 + i * shift / 40] = i;);
    TWICE(EACH(k, 3) EACH(j, 5) EACH(i, n) a[k * 5 * stride + j * m + i] = a[k * 5 * stride + j * m + i] * 2 + k;);
    TWICE(EACH(k, 3) EACH(j, 4) EACH(i, m) a[((3 + k) * 4 + j) * stride + i] += a[((k + shift % 2 + 1) * 4 + j) * stride + i];);
}

static void overlapping(int b_at, int c_at) {
    TWICE_AT(b_at, c_at, EACH(i, n * m) b[i] = a[i] + c[i]; EACH(i, n * m) c[i] = b[i] % 7 - a[i];);
    TWICE_AT(b_at, c_at, EACH(i, 9) EACH(k, m) EACH(j, 7) c[i * 7 + j] += a[i * m + k] % 3 * (b[k * 7 + j] % 3););
    TWICE_AT(b_at, c_at, EACH(i, n * m) b[i] = a[ix[i]] + 1;);
    TWICE_AT(b_at, c_at, EACH(t, 3) { EACH(i, n * m) b[i + 1] = a[i] - a[i + 2]; long *old = a; a = b; b = old; });
}

static void scalars(void) {
    TWICE(EACH(j, n) EACH(i, m) { c[j] = a[j * m + i] + 1; b[j * m + i] = c[j] * c[j]; });
    TWICE(EACH(i, 900) { r[2] = a[i]; if (n > 1) r[2] += i; b[i] = r[2]; } EACH(i, 900) { c[i] = r[3]; r[3] = i; });
    TWICE(long t = 0; EACH(i, 900) { a[i] += t; t = b[i]; } EACH(i, 900) { if (a[i] > 0) t = a[i]; b[i] = t; });
    TWICE(long s = 0; EACH(i, 900) { s += a[i]; b[i] = s; } EACH(i, 900) s = a[i] - s; r[0] = s;);
    TWICE(int s = 1; EACH(i, 900) s = (short)(s + 999 * a[i]); r[0] = s; EACH(i, 900) { s += 2; s ^= i; } r[1] = s;);
    TWICE(long best = -99, at = 0; EACH(i, 900) if (a[i] > best) { best = a[i]; at = i; } r[0] = best; r[1] = at;);
    TWICE(int k = 0; EACH(i, 900) if (a[i] > 0) b[k++] = i; r[0] = k; EACH(i, n) a[3] += a[i];);
    TWICE(long w[4] = {0}; EACH(i, 900) { w[i % 4] = a[i]; b[i] = w[1]; } EACH(i, 900) { w[0] = i; c[i] = w[0] + w[2]; w[2] = i; });
}

int main(void) {
    subscripts();
    scalars();
    static const int strides[] = {COLUMNS, COLUMNS - 1, 0, COLUMNS + 3}, shifts[] = {0, -1, 3 * ROWS, 1 - 3 * ROWS};
    EACH(i, 4)
        only_for_some_values(strides[i], shifts[i]);
    static const int starts[][2] = {{SIZE, 2 * SIZE}, {0, 0}, {1, SIZE}, {SIZE, SIZE - 1}, {ROWS * COLUMNS - 1, 40}};
    EACH(i, 5)
        overlapping(starts[i][0], starts[i][1]);
}
