// Nothing may jump into or out of a construct.
int out_of(int n, float *a) {
    for (int k = 0; k < n; k++) {
#pragma acc parallel // expect-note: it starts here
        {
            if (a[0] > 0)
                return 1; // expect-error: 'return' cannot jump out of a 'parallel' construct
            if (a[1] > 0)
                continue; // expect-error: 'continue' cannot jump out of a 'parallel' construct
        }
#pragma acc data copy(a[0 : n])
        if (k)
            break; // expect-error: 'break' cannot jump out of a 'data' construct
#pragma acc host_data use_device(a)
        goto done; // expect-error: 'goto' cannot jump out of a 'host_data' construct
    }
done:
    return 0;
}

void into(int n, float *a) {
    if (n)
        goto inside; // expect-error: 'goto' cannot jump into a 'data' construct
    switch (n) {
    case 0:
#pragma acc data copy(a[0 : n])
    {
    inside:
    case 1: // expect-error: 'switch' cannot jump into a 'data' construct
        a[0] = 0;
    }
    }
}

void past_declare(int n, float *a) {
    goto late; // expect-error: 'goto' cannot jump into the scope of a 'declare' directive
#pragma acc declare copy(a[0 : n])
late:
    if (n)
        return;
    a[0] = 0;
}

void out_of_loops(int n, float *a) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        if (a[i] > 0)
            break; // expect-error: 'break' cannot end the parallel loop of a 'parallel loop' construct
#pragma acc parallel
    {
#pragma acc loop collapse(2)
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                if (a[i] > 0)
                    break; // expect-error: 'break' cannot end the parallel loop of a 'loop' construct
                if (a[j] > 0)
                    goto after; // expect-error: 'goto' cannot jump out of a 'loop' construct
                for (int k = 0; k < n; k++)
                    if (a[k] > 0)
                        break;
                switch (j) {
                case 0:
                    break;
                default:
                    continue;
                }
            }
        }
    after:;
    }
}

#pragma acc routine vector
void out_of_routine(int n, float *a) {
#pragma acc loop vector
    for (int i = 0; i < n; i++)
        if (a[i] > 0)
            return; // expect-error: 'return' cannot jump out of a 'loop' construct
}
