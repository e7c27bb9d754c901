/* host_data replaces members and arrays wherever they are written, and regions inside it see device addresses. */
#include "check.h"

#include <openacc.h>

enum { N = 8 };

#define THIRD (&array[2])

typedef struct {
    int *values, array[N];
} Holder;

int main(void) {
    int array[N] = {0}, values[N] = {0};
    Holder holder = {values, {0}}, *pointer = &holder;
#pragma acc data copy(array, values, holder.array)
    {
        int *device_array = acc_deviceptr(array), *device_values = acc_deviceptr(values);
        int *device_member = acc_deviceptr(holder.array), *third;
#pragma acc host_data use_device(array, holder.values, pointer->array[0:N])
        {
            CHECK(holder.values == device_values && array == device_array && holder.array != NULL);
            CHECK(pointer -> array == device_member && pointer->values == values);
            third = THIRD;
#pragma acc serial deviceptr(array, device_values)
            array[1] = device_values[1] = 7;
        }
        CHECK(third == device_array + 2 && holder.values == values);
    }
    CHECK(array[1] == 7 && values[1] == 7);
}
