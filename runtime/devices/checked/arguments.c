#include "runtime/devices/checked/arguments.h"

static bool is_attached(const PresentTable *table, const Shape *parent, const Memory *target) {
    uintptr_t end = parent->first + parent->size;
    for (const Attachment *attachment = present_attachment_in(table, parent->first, end); attachment;
         attachment = present_attachment_in(table, attachment->pointer.end, end))
        if (memory_near((uintptr_t)attachment->device_value) == target ||
            (target->copies &&
             attachment->device_value == (void *)device_address_in(target->copies, target->copies->shape.first)))
            return true;
    return false;
}

/* accc would run the region all the same, but a device that follows the parent's pointer would not. */
static const Copy *parent_lacking_attach(const Run *run, const AcccArgument *argument, const Memory *memory) {
    const Shape *parent = parent_of_component(argument->name);
    if (!parent || (uintptr_t)argument->host - parent->first < parent->size)
        return NULL;
    const Copy *holder = copy_in(parent->first, parent->first + parent->size);
    return holder && !holder->is_implicit && !is_attached(&run->context->present, parent, memory) ? holder : NULL;
}

static void adopt(Copy *copy, const AcccArgument *argument) {
    copy_reclaim(copy);
    /* The OpenACC routines are given no names. */
    const Shape *shape = copy->shape.rank == 0 && copy->site->caller ? shape_named(argument->name) : NULL;
    if (shape && shape->rank > 0 && shape->first == (uintptr_t)argument->host)
        copy_rename(copy, shape);
}

static Argument resolve(const Run *run, const AcccArgument *given, AcccPointer device) {
    Argument argument = {given->name, (uintptr_t)device.address, memory_near((uintptr_t)device.anchor), NULL};
    Copy *copy = argument.memory ? copy_at_device(argument.memory, (uintptr_t)device.anchor) : NULL;
    if (copy && device.address != given->host) {
        adopt(copy, given);
        argument.unattached_in = parent_lacking_attach(run, given, argument.memory);
    }
    return argument;
}

const Argument *arguments_resolve(const Run *run) {
    static Argument *arguments;
    arguments = reallocate(arguments, (size_t)run->argument_count, sizeof *arguments);
    for (int i = 0; i < run->argument_count; i++)
        arguments[i] = resolve(run, &run->arguments[i], run->shared.values[i].device);
    return arguments;
}
