/* Every kind of node, type and symbol. It is parsed and never run. */
#include <complex.h>
#include <stdarg.h>

typedef int Wide __attribute__((aligned(32)));
typedef float Lanes __attribute__((vector_size(16)));
struct unfinished;
struct cell {
    struct cell *next;
    const volatile unsigned flag : 1, : 2, level : 11;
    union {
        double real;
        char bytes[8];
    };
    struct unfinished *later;
    _Atomic long count;
    Wide tail[];
};

extern int renamed(int, ...) __asm__("other_name");
int unprototyped();
static _Thread_local int counter;
extern int table[];
int table[4] = {1, [3] = -2};
static const long double reals[] = {0.1L, 0.1, 0.1F, 1e-4940L, 1.18e4932L};
const char text[] = "<&>\"\\\0\f\xff\r\n";
const int *const wide = (const int *)L"wide";
unsigned long long largest = 18446744073709551615ULL;
Lanes lanes;
void prototype(int n, double matrix[n][n]);

#define TWO_FUNCTIONS \
    int one(void) {   \
        return 1;     \
    }                 \
    int two(void) {   \
        return 2;     \
    }
TWO_FUNCTIONS

static int shadows(int x, register int y) {
    {
        long x = y;
        {
            struct cell {
                char only;
            } y = {.only = (char)x};
            counter += y.only;
        }
    }
    return x;
}

int operators(int a, unsigned b, struct cell *p, double _Complex z, va_list arguments) {
    a += 1, a -= 2, a *= 3, a /= 4, a %= 5, a <<= 1, a >>= 2, a &= 7, a |= 8, a ^= 9;
    ++a, --a, a++, a--;
    b = (a + b - 1) * 2 / 3 % 4 << 1 >> 2 & ((~b | 5) ^ 6);
    a = (a == 1 || b != 2) && !(a < 3) && (a <= 4) > (a >= 5);
    p->real = __real__ z + __imag__(z * I) + -p->bytes[1] + (&p->next->count != 0) + p->level;
    a = a ? ({
        int inner = a;
        inner;
    })
          : (a ?: ((int[]){1, 2})[1]);
    return (*shadows)(a, (int)b) + va_arg(arguments, int) + renamed(1, 2.0, text) + unprototyped(p);
}

int statements(int n, const double matrix[restrict n][n + 1]) {
    typedef float Row[n];
    Row first;
    const Row *second = (const Row *)&first;
    int total = (int)sizeof(Row) + (int)(*second)[0];
    for (int i = 0, j = 1; i < n; i++)
        if (matrix[i][j] > 0)
            continue;
        else
            break;
    for (;;)
        goto done;
    while (n--)
        ;
    do {
        switch (n) {
        case 1:
        case 3 ... 5:
            break;
        default:
            total++;
        }
    } while (total < 3);
    __asm__ volatile("");
done:
    return total;
}

#pragma acc declare create(table)
#pragma acc routine(unprototyped) seq bind("other") nohost
#pragma acc routine vector
void directives(int n, double *a, double **rows, struct cell *p) {
#pragma acc cache(readonly : a [0:n])
    (void)rows, (void)p;
}

void regions(int n, double *a, double **rows, struct cell *p) {
    double top = 0;
#pragma acc wait(devnum : 0 : queues : 1, 2) async
#pragma acc set device_type(nvidia) default_async(2)
#pragma acc data copyout(zero : a[:n]) copyin(rows [0:n] [1:2], p->bytes [2:]) default(present) if (n > 1)
#pragma acc parallel loop gang(static : *) collapse(force : 1) reduction(max : top) device_type(nvidia, *) vector
    for (int i = 0; i < n; i++) {
#pragma acc atomic update
        a[0] += top;
    }
}
