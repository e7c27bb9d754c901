#include "simulators/pezy/address_map.h"

#include <inttypes.h>
#include <string.h>

/* Moving memory by a multiple of this keeps every line in its set and on its channel. */
enum { PLACEMENT_UNIT = PEZY_L3_SIZE };

static bool range_holds(AcccSimRange range, AcccSimAddress address) {
    return address - range.start < range.size;
}

static uint64_t end_of_variables(const PezyProgram *program) {
    const AcccSimModule *module = program->code.module;
    if (program->is_rough)
        return program->code.image.size;
    uint64_t end = 0;
    for (const AcccPzVariable *variable = module->variables; variable < module->variables_end; variable++)
        if (variable->offset + variable->size > end)
            end = variable->offset + variable->size;
    return end;
}

void address_map_begin(AddressMap *map, SimProcessor *processor, const PezyLaunch *launch, char *local_memory) {
    map->processor = processor;
    map->launch = launch;
    map->local_memory = local_memory;
    map->free_local.start = PEZY_PE_THREADS * launch->stack_size;
    map->free_local.size = PEZY_LOCAL_MEMORY - map->free_local.start;
    map->memory = processor->call->program->module->port->memory;
    map->memory_in_model = (end_of_variables(launch->program) / PLACEMENT_UNIT + 1) * PLACEMENT_UNIT;
    map->end_in_model = map->memory_in_model + map->memory.size + SIM_ALIGNMENT;
    memset(map->recent, 0, sizeof map->recent);
}

static _Noreturn void reject(const AddressMap *map, AcccSimAddress address, bool is_write, const AcccSimSite *site,
                             const char *reason) {
    SimError text;
    sim_fail(&text, "%s address 0x%" PRIxPTR, is_write ? "wrote" : "read", address);
    sim_append_place(&text, site);
    sim_processor_abort(map->processor, "%s, which %s", text.text, reason);
}

static void *locate_local(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                          const AcccSimSite *site) {
    if (address < map->free_local.start)
        reject(map, address, is_write, site,
               "is not in this device's memory: it followed a null pointer, or used local memory that the stacks take");
    if (size > PEZY_LOCAL_MEMORY - address)
        reject(map, address, is_write, site, "is too near the end of local memory");
    return address_map_local(map, address);
}

void *address_map_locate(const AddressMap *map, AcccSimAddress address, size_t size, unsigned alignment, bool is_write,
                         const AcccSimSite *site) {
    const AcccSimPort *port = map->launch->program->code.module->port;
    if (address & (alignment - 1))
        sim_processor_reject_access(map->processor, address, is_write, (int)alignment, site);
    if (address < PEZY_LOCAL_MEMORY)
        return locate_local(map, address, size, is_write, site);
    if (!range_holds(port->stacks, address) && !range_holds(port->memory, address) &&
        !range_holds(port->image, address))
        sim_processor_reject_access(map->processor, address, is_write, 1, site);
    return (void *)address;
}

/* A read just past a buffer's end is harmless, and programs that fetch ahead make them. */
static Region buffer_region(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                            const AcccSimSite *site) {
    AcccSimRange buffer = sim_memory_allocation_at(map->launch->call.memory, (const void *)address);
    Region region = {buffer.start, buffer.size, buffer.start - map->memory.start + map->memory_in_model};
    Region allowed = region;
    if (!is_write)
        allowed.size = (buffer.size + SIM_ALIGNMENT - 1) / SIM_ALIGNMENT * SIM_ALIGNMENT;
    if (!region_holds(&allowed, address, size))
        reject(map, address, is_write, site, "is in no buffer: it went out of bounds, or used freed memory");
    return region;
}

/* Constants that the module does not list are taken for a part of the code. */
static Region variable_region(const PezyProgram *program, AcccSimAddress address, size_t size) {
    const AcccSimModule *module = program->code.module;
    Region region = {program->code.image.start, program->code.image.size, 0};
    if (!region_holds(&region, address, size))
        return (Region){0};
    if (program->is_rough)
        return region;
    for (const AcccPzVariable *variable = module->variables; variable < module->variables_end; variable++) {
        region = (Region){(AcccSimAddress)variable->start, variable->size, variable->offset};
        if (region_holds(&region, address, size))
            return region;
    }
    return (Region){0};
}

Region address_map_region(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                          const AcccSimSite *site) {
    if (range_holds(map->memory, address))
        return buffer_region(map, address, size, is_write, site);
    return variable_region(map->launch->program, address, size);
}
