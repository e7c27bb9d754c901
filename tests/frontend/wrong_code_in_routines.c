/* Routines are translated before the host compiler has checked them. */

#pragma acc routine seq
void jump(void) {
    goto nowhere; // expect-error: the label 'nowhere' is not defined
}

#pragma acc routine seq
void huge_local(int i) {
    int values[1L << 61]; // expect-error: cannot use the type
    values[i] = 1;
}

#pragma acc routine seq
int huge_table(int i) {
    static const int table[1L << 40] = {1}; // expect-error: 'table' is over 1024 MiB
    return table[i];
}
