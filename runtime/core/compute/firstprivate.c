#include "runtime/core/compute/firstprivate.h"

#include "runtime/core/data/attach.h"
#include "runtime/core/queues/transfer.h"

#include <stdlib.h>
#include <string.h>

typedef struct TableCopy {
    Run *run;
    uintptr_t start;
    void **rows;
} TableCopy;

static AcccPointer copy_section(Run *run, const Section *section);

static void copy_row(void *argument, const Section *row) {
    TableCopy *table = argument;
    table->rows[(row->pointer - table->start) / sizeof(void *)] = copy_section(table->run, row).address;
}

static void copy_table(Run *run, const Section *table, void *destination) {
    size_t size = table->end - table->start;
    require_stored_pointers(run->context, table->item->name);
    TableCopy copy = {run, table->start, allocate_zeroed(1, size)};
    section_for_each_row(table, copy_row, &copy);
    if (run->operation)
        upload(run->operation, destination, copy.rows, size);
    else
        memcpy(destination, copy.rows, size);
    free(copy.rows);
}

static AcccPointer copy_section(Run *run, const Section *section) {
    if (section_is_empty(section))
        return (AcccPointer){(void *)section->base, NULL};
    size_t size = section->end - section->start;
    void *copy = run_allocate(run, size, section->item->name).address;
    if (section_is_table(section))
        copy_table(run, section, copy);
    else if (run->operation)
        transfer_described(run->operation,
                           &(Transfer){section->item->name, TO_DEVICE, BY_FIRSTPRIVATE, section->start, size, 1},
                           (void *)section->start, copy);
    else
        memcpy(copy, (void *)section->start, size);
    return (AcccPointer){(void *)((uintptr_t)copy + (section->base - section->start)), copy};
}

AcccPointer copy_firstprivate(Run *run, const AcccItem *item) {
    Section section = section_of_item(item);
    return copy_section(run, &section);
}
