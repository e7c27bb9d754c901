#include "runtime/xmp/communication/remote.h"

#include "runtime/xmp/mapping/identities.h"
#include "runtime/xmp/mapping/object.h"

#include <stdio.h>
#include <stdlib.h>

/* The runs of each axis follow in messages of their own, and then the elements of a write. */
typedef struct Request {
    Word shared_gmoves; /* That its sender has been through with this node. */
    Word identity;
    char name[64];
    bool is_write, is_on_device;
    ElementType type; /* Of the elements that travel. */
    Word base;
    int rank;
    Word run_counts[MAX_RANK];
} Request;

typedef struct Asked {
    Request request;
    int peer;
    struct Asked *next;
} Asked;

static Asked *unanswered; /* Oldest first. */
static bool is_answering;
static Request incoming;
static MPI_Request listener = MPI_REQUEST_NULL;

static void send_request(Operation *operation, const Storage *storage, const Piece *there, ElementType type,
                         bool is_write) {
    const Selection *selection = &there->selection;
    Request *request = operation_buffer(operation, sizeof *request);
    *request = (Request){.shared_gmoves = gmoves_shared_with(there->peer),
                         .identity = identity_of(storage->array),
                         .is_write = is_write,
                         .is_on_device = storage->memory == &device_memory,
                         .type = type,
                         .base = selection->base,
                         .rank = selection->rank};
    snprintf(request->name, sizeof request->name, "%s", storage->array->name);
    for (int a = 0; a < selection->rank; a++)
        request->run_counts[a] = selection->axes[a].count;
    operation->asks_outsiders = true;
    operation_send(operation, request, sizeof *request, there->peer, TAG_REQUEST);
    for (int a = 0; a < selection->rank; a++)
        operation_send(operation, selection->axes[a].items, selection->axes[a].count * sizeof(Run), there->peer,
                       TAG_REQUEST_DETAIL);
}

void remote_read(Operation *operation, const Storage *storage, const Piece *there, void *packed) {
    operation_receive(operation, packed, there->selection.count * storage->element_size, there->peer, TAG_REPLY);
    send_request(operation, storage, there, storage->array->type, false);
}

void remote_write(Operation *operation, const Storage *storage, const Piece *there, ElementType type,
                  const void *packed) {
    MPI_Irecv(NULL, 0, MPI_BYTE, there->peer, TAG_REPLY, world.communicator, operation_request(operation));
    send_request(operation, storage, there, type, true);
    operation_send(operation, packed, there->selection.count * type.size, there->peer, TAG_REQUEST_DETAIL);
}

static void receive_detail(void *data, Word bytes, int peer) {
    Operation operation = {0};
    operation_receive(&operation, data, bytes, peer, TAG_REQUEST_DETAIL);
    operation_finish(&operation);
}

static Selection receive_selection(const Request *request, int peer) {
    Selection selection = selection_at(request->base);
    for (int a = 0; a < request->rank; a++) {
        Runs axis = {.items = new_zeroed(request->run_counts[a], sizeof(Run)), .count = request->run_counts[a]};
        receive_detail(axis.items, axis.count * sizeof(Run), peer);
        for (Word i = 0; i < axis.count; i++)
            axis.total += axis.items[i].count;
        selection_add_axis(&selection, &axis);
        runs_free(&axis);
    }
    return selection;
}

static void answer(const Request *request, int peer) {
    const Identified *found = identified_by(request->identity);
    if (!found)
        stop("a gmove on node %d uses '%s', which does not exist on node %d; is a barrier missing?", peer + 1,
             request->name, world.rank + 1);
    Storage storage = storage_of_array(found->array, request->is_on_device);
    storage.address = found->address;
    Batch batch = {0};
    batch_add(&batch, (Piece){.selection = receive_selection(request, peer), .peer = peer});
    Operation reply = {0};
    Word bytes = batch.elements * request->type.size;
    void *packed = operation_buffer(&reply, bytes);
    if (request->is_write) {
        receive_detail(packed, bytes, peer);
        storage_assign(&storage, &batch, request->type, packed);
        MPI_Isend(NULL, 0, MPI_BYTE, peer, TAG_REPLY, world.communicator, operation_request(&reply));
    } else {
        storage_gather(&storage, &batch, packed);
        operation_send(&reply, packed, bytes, peer, TAG_REPLY);
    }
    operation_finish(&reply);
    batch_free(&batch);
}

/* A gmove synchronises its nodes, but only by definition: one may be past it while another has yet to come. So a
 * request waits until this node has caught up. */
static void answer_those_due(void) {
    is_answering = true;
    for (Asked **link = &unanswered; *link;) {
        Asked *asked = *link;
        if (asked->request.shared_gmoves > gmoves_shared_with(asked->peer)) {
            link = &asked->next;
            continue;
        }
        *link = asked->next;
        answer(&asked->request, asked->peer);
        free(asked);
    }
    is_answering = false;
}

static void take_incoming(int peer) {
    Asked **end = &unanswered;
    while (*end)
        end = &(*end)->next;
    *end = new_zeroed(1, sizeof **end);
    **end = (Asked){.request = incoming, .peer = peer};
    remote_listen();
}

void remote_listen(void) {
    MPI_Irecv(&incoming, sizeof incoming, MPI_BYTE, MPI_ANY_SOURCE, TAG_REQUEST, world.communicator, &listener);
}

void remote_stop_listening(void) {
    if (listener == MPI_REQUEST_NULL)
        return;
    MPI_Cancel(&listener);
    MPI_Wait(&listener, MPI_STATUS_IGNORE);
}

void remote_poll(void) {
    int has_request;
    MPI_Status status;
    MPI_Test(&listener, &has_request, &status);
    if (has_request)
        take_incoming(status.MPI_SOURCE);
    answer_those_due();
}

void remote_await_answers(Operation *operation) {
    enum { PATIENCE_SECONDS = 3 };
    static bool has_warned;
    int is_complete = 0;
    for (double limit = MPI_Wtime() + PATIENCE_SECONDS; !has_warned && !is_complete;) {
        remote_poll();
        MPI_Testall(operation->request_count, operation->requests, &is_complete, MPI_STATUSES_IGNORE);
        has_warned = !is_complete && MPI_Wtime() > limit;
        if (has_warned)
            warn("node %d has waited %d seconds for a node outside the executing set, which answers 'gmove in' and "
                 "'gmove out' only while it waits in a directive or in MPI_Barrier",
                 world.rank + 1, PATIENCE_SECONDS);
    }
}

void remote_wait(MPI_Request *request) {
    if (is_answering)
        MPI_Wait(request, MPI_STATUS_IGNORE);
    while (*request != MPI_REQUEST_NULL) {
        answer_those_due();
        MPI_Request either[] = {*request, listener};
        int which;
        MPI_Status status;
        MPI_Waitany(2, either, &which, &status);
        *request = either[0];
        listener = either[1];
        if (which == 1)
            take_incoming(status.MPI_SOURCE);
    }
}
