// A member in use_device is replaced where it is written, which a macro can make impossible.
struct vector {
    float *values;
};
#define PASS(v) library_call(v.values)
void library_call(float *values);

void pass(struct vector x) {
#pragma acc host_data use_device(x.values)
    PASS(x); // expect-error: a macro puts 'x.values' together, so 'use_device' cannot replace it
}
