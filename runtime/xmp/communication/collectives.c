/* These use MPI's nonblocking calls even without async, so that a node answers gmove in and out while it waits. */
#include "runtime/xmp/communication/collectives.h"

#include "runtime/include/openacc.h"
#include "runtime/xmp/communication/operations.h"
#include "runtime/xmp/mapping/section.h"

/* MPI's own operations leave out many pairs of type and operator, and give a function of ours no context but the
 * datatype. So each pair gets a datatype of its own. */
typedef struct Combiner {
    ElementType type;
    Word operation;
    MPI_Datatype datatype;
    struct Combiner *next;
} Combiner;

static Combiner *combiners;
static MPI_Op combine_operation = MPI_OP_NULL;

static void combine(void *other, void *into, int *count, MPI_Datatype *datatype) {
    const Combiner *combiner = combiners;
    while (combiner->datatype != *datatype)
        combiner = combiner->next;
    arithmetic_of(combiner->type)->combine(combiner->operation, into, other, *count);
}

static MPI_Datatype datatype_for(ElementType type, Word operation) {
    for (const Combiner *combiner = combiners; combiner; combiner = combiner->next)
        if (is_same_type(combiner->type, type) && combiner->operation == operation)
            return combiner->datatype;
    if (!arithmetic_of(type)->combine(operation, NULL, NULL, 0))
        stop("the reduction's operator does not apply to the variable's type");
    if (combine_operation == MPI_OP_NULL)
        MPI_Op_create(combine, true, &combine_operation);
    Combiner *combiner = new_zeroed(1, sizeof *combiner);
    *combiner = (Combiner){.type = type, .operation = operation, .next = combiners};
    MPI_Type_contiguous((int)type.size, MPI_BYTE, &combiner->datatype);
    MPI_Type_commit(&combiner->datatype);
    combiners = combiner;
    return combiner->datatype;
}

static void start_reduction(Operation *pending, Group *group, char *data, Word count, ElementType type,
                            Word operation) {
    MPI_Datatype datatype = datatype_for(type, operation);
    Word at_once = LONGEST_MESSAGE / type.size;
    for (Word done = 0; group->count > 1 && done < count; done += at_once)
        MPI_Iallreduce(MPI_IN_PLACE, data + done * type.size, (int)smaller(count - done, at_once), datatype,
                       combine_operation, group_communicator(group), operation_request(pending));
}

void group_reduce(Group *group, void *data, Word count, ElementType type, Word operation) {
    Operation pending = {0};
    start_reduction(&pending, group, data, count, type, operation);
    operation_finish(&pending);
}

void *group_collect(Group *group, const void *own, Word bytes) {
    void *all = new_zeroed(group->count, bytes);
    Operation pending = {0};
    MPI_Iallgather(own, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, group_communicator(group),
                   operation_request(&pending));
    operation_finish(&pending);
    return all;
}

/* The host's stand-in for a variable on a device. */
typedef struct StandIn {
    Storage variable;
    Word count;
    void *data;
} StandIn;

static void write_back(void *context) {
    const StandIn *stand_in = context;
    storage_write(&stand_in->variable, stand_in->count, stand_in->data);
}

/* Memory that MPI can use for the variable. If `is_written`, the variable has its contents when `pending` is done. */
static void *host_data(Operation *pending, Storage variable, Word count, bool is_read, bool is_written) {
    if (!variable.memory)
        return variable.address;
    StandIn *stand_in = pending->context = operation_buffer(pending, sizeof *stand_in);
    *stand_in = (StandIn){variable, count, operation_buffer(pending, count * variable.element_size)};
    if (is_read)
        storage_read(&variable, count, stand_in->data);
    if (is_written)
        pending->finish = write_back;
    return stand_in->data;
}

void accc_xmp_reduce(void *address, Word count, Word kind, Word size, Word operation, Object *on, const Word *section,
                     Word flags, Word id) {
    Group *group = own_group_in(on, section);
    if (!group)
        return;
    double begin = accc_trace_begin();
    Operation pending = {0};
    void *data = host_data(&pending, storage_of_variable(address, size, flags & ACCC_XMP_ON_DEVICE), count, true, true);
    start_reduction(&pending, group, data, count, (ElementType){kind, size}, operation);
    operation_submit(&pending, flags, id);
    trace_since(begin, "reduction", count * size);
}

static int source_index(const Group *group, Object *from, const Word *words) {
    if (!from)
        return 0;
    Section section = section_read(from, words);
    const Group *source = section_owners(&section, NULL);
    if (source->count != 1)
        stop("the from clause must name one node, but names %d", source->count);
    if (!group_has(group, source->ranks[0]))
        stop("the from clause names node %d, which does not take part in the bcast", source->ranks[0] + 1);
    return group->indices[source->ranks[0]];
}

void accc_xmp_bcast(void *address, Word bytes, Object *from, const Word *from_section, Object *on,
                    const Word *on_section, Word flags, Word id) {
    Group *group = own_group_in(on, on_section);
    if (!group)
        return;
    int source = source_index(group, from, from_section);
    bool is_source = source == group_own_index(group);
    double begin = accc_trace_begin();
    Operation pending = {0};
    char *data =
        host_data(&pending, storage_of_variable(address, 1, flags & ACCC_XMP_ON_DEVICE), bytes, is_source, !is_source);
    for (Word done = 0; group->count > 1 && done < bytes; done += LONGEST_MESSAGE)
        MPI_Ibcast(data + done, (int)smaller(bytes - done, LONGEST_MESSAGE), MPI_BYTE, source,
                   group_communicator(group), operation_request(&pending));
    operation_submit(&pending, flags, id);
    trace_since(begin, "bcast", bytes);
}

void accc_xmp_barrier(Object *on, const Word *section, Word flags) {
    Group *group = own_group_in(on, section);
    if (!group)
        return;
    if (flags & ACCC_XMP_ON_DEVICE)
        acc_wait_all();
    double begin = accc_trace_begin();
    group_barrier(group);
    trace_since(begin, "barrier", 0);
}
