int divisor = 2;
#pragma acc declare copyin(divisor)

#pragma acc routine seq
int halve(int number) {
    return number / divisor;
}
