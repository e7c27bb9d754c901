double first(const double *x) {
    return x[0];
}
