// Runs the kernel `other` of kernel/kernel.pz through OpenCL's first bindings for C++, and prints its count.
#define __CL_ENABLE_EXCEPTIONS
#include <CL/cl.hpp>
#include <cstdio>

static char binary[1 << 20];

int main() {
    std::vector<cl::Platform> platforms;
    std::vector<cl::Device> devices;
    cl::Platform::get(&platforms);
    platforms[0].getDevices(CL_DEVICE_TYPE_DEFAULT, &devices);
    cl::Context context(devices[0]);
    cl::CommandQueue queue(context, devices[0], 0);

    size_t size = std::fread(binary, 1, sizeof binary, std::fopen("kernel/kernel.pz", "rb"));
    cl::Program program(context, devices, cl::Program::Binaries{{binary, size}});
    program.build();
    cl::Kernel kernel(program, "other");
    int count = 0;
    cl::Buffer buffer(context, CL_MEM_COPY_HOST_PTR, sizeof count, &count);
    kernel.setArg(0, buffer);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(256));
    queue.enqueueReadBuffer(buffer, true, 0, sizeof count, &count);
    std::printf("%d\n", count);
}
