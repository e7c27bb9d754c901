#pragma acc routine seq
int halve(int number);

#pragma acc routine seq
int weigh(int number) {
    return halve(2 * number);
}
