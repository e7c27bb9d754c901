/* Prints what each kernel of a .pz file reports to the machine when one thread runs it, as a line such as
 *     axpy: 2 L8 L8 wait 1 S8
 * A number is that many issue slots, L and S are a load and a store of that many bytes, `wait` is the first use of
 * earlier loads, `sfu` is an operation of the special function unit, and +N and -N take and give back stack.
 * Every kernel takes (double *x, double *y, int *index, int n), where n is 2. */
#include "check.h"
#include "simulators/pezy/pezy.h"

#include <limits.h>

static AcccSimPort *port;

static void print_slots(unsigned long slots) {
    if (slots)
        printf(" %lu", slots);
}

static void print_work(void) {
    AcccPezyWork work = port->work;
    bool waits = work.first_use <= work.slots;
    print_slots(waits ? work.first_use : work.slots);
    printf("%s", waits ? " wait" : "");
    print_slots(waits ? work.slots - work.first_use : 0);
    port->work = (AcccPezyWork){.first_use = ULONG_MAX};
}

static void *load(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    CHECK(address % alignment == 0 && site->line > 0);
    print_work();
    printf(" L%lu", size);
    return (void *)address;
}

static void *store(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    CHECK(address % alignment == 0 && site->line > 0);
    print_work();
    printf(" S%lu", size);
    return (void *)address;
}

static void special(unsigned count) {
    print_work();
    while (count--)
        printf(" sfu");
}

static void change_thread(void) {
    print_work();
    printf(" chgthread");
}

static void enter(unsigned long bytes, const AcccSimSite *site) {
    CHECK(site->line > 0);
    if (bytes)
        printf(" +%lu", bytes);
}

static void leave(unsigned long bytes) {
    if (bytes)
        printf(" -%lu", bytes);
}

static void trace(const AcccSimKernel *kernel) {
    static double x[64], y[64];
    static int index[64];
    int n = 2;
    port->work = (AcccPezyWork){.first_use = ULONG_MAX};
    printf("%s:", kernel->name);
    kernel->call((void *[]){&(double *){x}, &(double *){y}, &(int *){index}, &n});
    print_work();
    printf("\n");
}

int main(int argc, char **argv) {
    static char bytes[1 << 20];
    CHECK_EQUAL(2, argc);
    FILE *file = fopen(argv[1], "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    PezyProgram program = {0};
    SimError error;
    CHECK(pezy_load(&program, bytes, size, true, &error) && !program.is_rough);
    const AcccSimModule *module = program.code.module;
    AcccPezyPort machine = {.pe_count = 1,
                            .change_thread = change_thread,
                            .load = load,
                            .store = store,
                            .special = special,
                            .enter = enter,
                            .leave = leave};
    port = module->port;
    port->pezy = &machine;
    port->thread = &(int){0};
    for (int i = 0; i < module->kernel_count; i++)
        trace(&module->kernels[i]);
    return 0;
}
