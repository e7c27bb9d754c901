/* The life of an MnTable. */
#include "backends/mncore/store/store.h"

#include <stdlib.h>

MnTable *mn_table_new(int slot_count, int pe_count) {
    MnTable *table = mn_allocate(1, sizeof *table + (size_t)slot_count * pe_count * sizeof *table->words);
    table->references = 1;
    table->slot_count = slot_count;
    table->pe_count = pe_count;
    return table;
}

void mn_table_release(MnTable *table) {
    if (--table->references)
        return;
    free(table->survey);
    free(table);
}
