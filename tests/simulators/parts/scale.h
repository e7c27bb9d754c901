/* Shared by scale_host.c and its kernels. */
struct Line {
    double slope;
    float offset;
};
