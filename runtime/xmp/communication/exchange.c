#include "runtime/xmp/communication/exchange.h"

#include "runtime/xmp/communication/remote.h"

/* A stage that is under way. */
typedef struct Flight {
    Exchange exchange;
    const Stage *stage;
    char *received;
    bool lands_packed; /* All that arrives goes to `received`, and is delivered from there at once. */
} Flight;

/* The pieces of a batch that travel together. */
typedef struct Message {
    const Piece *pieces;
    int count;
    Word elements;
    Word offset; /* Of its elements in the packed batch. */
} Message;

/* Start with a zeroed message. */
static bool next_message(const Batch *batch, Message *message) {
    int first = message->pieces ? (int)(message->pieces - batch->pieces) + message->count : 0;
    if (first == batch->count)
        return false;
    *message = (Message){.pieces = batch->pieces + first, .offset = message->offset + message->elements};
    for (int i = first; i < batch->count && batch->pieces[i].peer == message->pieces->peer; i++, message->count++)
        message->elements += batch->pieces[i].selection.count;
    return true;
}

/* Where the elements already lie as a message has them, so that nothing need be packed. NULL if they do not. */
static char *address_in_place(const Exchange *exchange, const Storage *storage, const Piece *pieces, int count) {
    Word first;
    if (exchange->may_overlap || storage->memory || count != 1 || !selection_is_contiguous(&pieces->selection, &first))
        return NULL;
    return storage->address + first * storage->element_size;
}

static bool is_plain_copy(const Exchange *exchange) {
    return !exchange->adds && is_same_representation(exchange->to.array->type, exchange->from.array->type);
}

typedef struct Addition {
    const Storage *to;
    const Arithmetic *arithmetic;
    const char *next;
} Addition;

static void add_run(void *context, Run run) {
    Addition *addition = context;
    size_t size = addition->to->element_size;
    Word at_once = run.step == 1 ? run.count : 1;
    for (Word i = 0; i < run.count; i += at_once, addition->next += at_once * size)
        addition->arithmetic->combine(ACCC_XMP_SUM, addition->to->address + (run.first + i * run.step) * (Word)size,
                                      addition->next, at_once);
}

static void deliver(const Exchange *exchange, const Batch *batch, const char *packed) {
    ElementType type = exchange->from.array->type;
    if (!exchange->adds) {
        storage_assign(&exchange->to, batch, type, packed);
        return;
    }
    Addition addition = {&exchange->to, arithmetic_of(type), packed};
    for (int i = 0; i < batch->count; i++)
        selection_walk(&batch->pieces[i].selection, add_run, &addition);
}

static char *landing_in_place(const Flight *flight, const Message *message) {
    const Exchange *exchange = &flight->exchange;
    return flight->lands_packed ? NULL : address_in_place(exchange, &exchange->to, message->pieces, message->count);
}

static void post_receives(Operation *operation, Flight *flight) {
    const Storage *from = &flight->exchange.from;
    const Batch *batch = &flight->stage->receives;
    const Piece *there = flight->stage->remote_reads.pieces;
    flight->received = operation_buffer(operation, batch->elements * from->element_size);
    for (Message message = {0}; next_message(batch, &message);) {
        char *data = landing_in_place(flight, &message);
        if (!data)
            data = flight->received + message.offset * from->element_size;
        if (message.pieces->is_remote)
            remote_read(operation, from, there++, data);
        else
            operation_receive(operation, data, message.elements * from->element_size, message.pieces->peer,
                              TAG_EXCHANGE);
    }
}

/* Returns where the message's bytes are. */
static const char *pack_on_host(const Exchange *exchange, const Message *message, char *packed) {
    const Storage *from = &exchange->from;
    const char *in_place = address_in_place(exchange, from, message->pieces, message->count);
    if (in_place)
        return in_place;
    char *next = packed;
    for (const Piece *piece = message->pieces; piece < message->pieces + message->count; piece++) {
        selection_gather(&piece->selection, from->address, from->element_size, next);
        next += piece->selection.count * from->element_size;
    }
    return packed;
}

static void post_sends(Operation *operation, const Exchange *exchange, const Stage *stage) {
    const Storage *from = &exchange->from;
    const Piece *there = stage->remote_writes.pieces;
    char *packed = operation_buffer(operation, stage->sends.elements * from->element_size);
    if (from->memory)
        storage_gather(from, &stage->sends, packed);
    for (Message message = {0}; next_message(&stage->sends, &message);) {
        char *own_room = packed + message.offset * from->element_size;
        const char *data = from->memory ? own_room : pack_on_host(exchange, &message, own_room);
        if (message.pieces->is_remote)
            remote_write(operation, &exchange->to, there++, from->array->type, data);
        else
            operation_send(operation, data, message.elements * from->element_size, message.pieces->peer, TAG_EXCHANGE);
    }
}

static void copy_own(Operation *operation, const Exchange *exchange, const Stage *stage) {
    if (stage->own_from.count == 0)
        return;
    char *target = address_in_place(exchange, &exchange->to, stage->own_to.pieces, stage->own_to.count);
    if (target && is_plain_copy(exchange)) {
        storage_gather(&exchange->from, &stage->own_from, target);
        return;
    }
    char *source = address_in_place(exchange, &exchange->from, stage->own_from.pieces, stage->own_from.count);
    if (!source) {
        source = operation_buffer(operation, stage->own_from.elements * exchange->from.element_size);
        storage_gather(&exchange->from, &stage->own_from, source);
    }
    deliver(exchange, &stage->own_to, source);
}

static void unpack_on_host(const Flight *flight) {
    const Storage *to = &flight->exchange.to;
    for (Message message = {0}; next_message(&flight->stage->receives, &message);) {
        if (landing_in_place(flight, &message))
            continue;
        const char *next = flight->received + message.offset * to->element_size;
        for (const Piece *piece = message.pieces; piece < message.pieces + message.count; piece++) {
            selection_scatter(&piece->selection, to->address, to->element_size, next);
            next += piece->selection.count * to->element_size;
        }
    }
}

static void land(void *context) {
    Flight *flight = context;
    if (flight->lands_packed)
        deliver(&flight->exchange, &flight->stage->receives, flight->received);
    else
        unpack_on_host(flight);
    accc_xmp_release(flight->exchange.to.array);
    accc_xmp_release(flight->exchange.from.array);
    plan_release(flight->exchange.plan);
}

void exchange_run(const Exchange *exchange, Word flags, Word id) {
    double begin = accc_trace_begin();
    Plan *plan = exchange->plan;
    Word sent = 0;
    for (int s = 0; s < plan->stage_count; s++) {
        Operation operation = {.finish = land};
        Flight *flight = operation.context = operation_buffer(&operation, sizeof *flight);
        *flight = (Flight){.exchange = *exchange,
                           .stage = &plan->stages[s],
                           .lands_packed = exchange->to.memory || !is_plain_copy(exchange)};
        object_retain(exchange->to.array);
        object_retain(exchange->from.array);
        plan_retain(plan);
        post_receives(&operation, flight);
        post_sends(&operation, exchange, flight->stage);
        copy_own(&operation, exchange, flight->stage);
        operation_submit(&operation, s == plan->stage_count - 1 ? flags : 0, id);
        sent += plan->stages[s].sends.elements;
    }
    trace_since(begin, exchange->name, sent * exchange->from.array->type.size);
}
