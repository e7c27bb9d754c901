#include "simulators/pezy/address_map.h"

#include <inttypes.h>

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
    map->end_in_model = map->memory_in_model + map->memory.size;
    map->usage = sim_memory_usage(launch->call.memory);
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
static bool is_in_buffers(const AddressMap *map, AcccSimAddress offset, size_t size, bool is_write) {
    if (size > map->memory.size - offset)
        return false;
    for (AcccSimAddress start = offset - offset % SIM_ALIGNMENT; start < offset + size; start += SIM_ALIGNMENT) {
        size_t needed = offset + size - start < SIM_ALIGNMENT ? offset + size - start : SIM_ALIGNMENT;
        if (map->usage[start / SIM_ALIGNMENT] < (is_write ? needed : 1))
            return false;
    }
    return true;
}

static bool range_holds_all(AcccSimRange range, AcccSimAddress address, size_t size) {
    return range_holds(range, address) && size <= range.size - (address - range.start);
}

/* Constants that the module does not list are taken for a part of the code. */
static uint64_t variable_in_model(const PezyProgram *program, AcccSimAddress address, size_t size) {
    const AcccSimModule *module = program->code.module;
    if (!range_holds_all(program->code.image, address, size))
        return NOT_IN_MODEL;
    if (program->is_rough)
        return address - program->code.image.start;
    for (const AcccPzVariable *variable = module->variables; variable < module->variables_end; variable++)
        if (range_holds_all((AcccSimRange){(AcccSimAddress)variable->start, variable->size}, address, size))
            return variable->offset + (address - (AcccSimAddress)variable->start);
    return NOT_IN_MODEL;
}

uint64_t address_map_in_model(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                              const AcccSimSite *site) {
    if (!range_holds(map->memory, address))
        return variable_in_model(map->launch->program, address, size);
    if (!is_in_buffers(map, address - map->memory.start, size, is_write))
        reject(map, address, is_write, site, "is in no buffer: it went out of bounds, or used freed memory");
    return map->memory_in_model + (address - map->memory.start);
}
