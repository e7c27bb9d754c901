#include "runtime/core/compute/messages.h"

#include "runtime/core/compute/format.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/support/settings.h"

#include <stdlib.h>

enum { DEFAULT_BUFFER_SIZE = 16 << 20, SMALLEST_BUFFER_SIZE = 256 };

typedef struct Collection {
    Deferred deferred;
    MessageStream *stream;
    Place region;
    Block *head; /* Staging memory that receives the AcccMessageBuffer. */
} Collection;

size_t message_buffer_size(void) {
    static atomic_int size;
    if (!size)
        size = setting_number("ACCC_PRINTF_BYTES", SMALLEST_BUFFER_SIZE, DEFAULT_BUFFER_SIZE);
    return size;
}

AcccMessageBuffer empty_message_buffer(void) {
    return (AcccMessageBuffer){.capacity = (message_buffer_size() - sizeof(AcccMessageBuffer)) / sizeof(Word)};
}

static const AcccMessage *message_numbered(const AcccImage *image, Word number) {
    if (number < 1 || number > (Word)image->message_count)
        fail("this region has overwritten the buffer of printf");
    return &image->messages[number - 1];
}

/* Prints the records in `words`, which are those of the buffer from `first` on. Does not return if an assert failed. */
static void print_records(const AcccImage *image, const AcccMessageBuffer *head, size_t first, const Word *words,
                          size_t count) {
    size_t done = 0, records = 0;
    flockfile(stdout);
    for (; done < count && words[done] != 0; records++)
        done += 1 + print_message(stdout, message_numbered(image, words[done]), words + done + 1, count - done - 1);
    funlockfile(stdout);
    /* The buffer counts words, so the number of calls rests on the length of those that were kept. */
    size_t lost = head->used - first - done;
    if (lost && records)
        warn("the output of about %zu calls of printf was lost; set ACCC_PRINTF_BYTES to %llu or more",
             (lost * records + done - 1) / done, sizeof *head + head->used * sizeof(Word));
    else if (lost)
        warn("all output of printf was lost; set ACCC_PRINTF_BYTES to %llu or more",
             sizeof *head + head->used * sizeof(Word));
    if (head->failed)
        fail_assertion(message_numbered(image, head->failed)->format);
}

static size_t words_written(const AcccMessageBuffer *head, size_t first) {
    size_t capacity = empty_message_buffer().capacity, end = head->used < capacity ? head->used : capacity;
    return end > first ? end - first : 0;
}

void messages_print_from_host(const AcccImage *image, const AcccMessageBuffer *buffer) {
    print_records(image, buffer, 0, (const Word *)(buffer + 1), words_written(buffer, 0));
}

const Block *messages_open(Operation *operation, const AcccImage *image) {
    Queue *queue = operation_queue(operation);
    MessageStream *stream = &queue->messages;
    if (stream->regions_pending && (stream->image != image || stream->printed > empty_message_buffer().capacity / 4))
        queue_finish(operation->context, queue);
    bool needs_reset = !stream->block || (stream->printed && !stream->regions_pending);
    if (!stream->block)
        stream->block = context_allocate(operation->context, message_buffer_size(), "printf");
    if (needs_reset) {
        AcccMessageBuffer head = empty_message_buffer();
        upload(operation, stream->block->address, &head, sizeof head);
        stream->printed = 0;
    }
    stream->image = image;
    return stream->block;
}

static void print_collection(Context *context, Deferred *deferred) {
    const Collection *collection = (Collection *)deferred;
    MessageStream *stream = collection->stream;
    AcccMessageBuffer head = *(AcccMessageBuffer *)collection->head->address;
    pool_release(collection->head);
    stream->regions_pending--;
    if (head.used == stream->printed && !head.failed)
        return;
    Place place = current_place();
    set_current_place(collection->region);
    size_t count = words_written(&head, stream->printed);
    Word *words = reallocate(NULL, count, sizeof *words);
    if (count)
        download_now(context, words, stream->block->address + sizeof head + stream->printed * sizeof(Word),
                     count * sizeof(Word));
    print_records(stream->image, &head, stream->printed, words, count);
    stream->printed = head.used;
    free(words);
    set_current_place(place);
}

void messages_collect(Operation *operation) {
    MessageStream *stream = &operation->queue->messages;
    Block *head = take_staging(operation->context, sizeof(AcccMessageBuffer));
    submit_copy(operation, TO_HOST, head->address, stream->block->address, sizeof(AcccMessageBuffer));
    Collection *collection = allocate_zeroed(1, sizeof *collection);
    *collection = (Collection){{.run = print_collection}, stream, current_place(), head};
    stream->regions_pending++;
    operation->has_results = true;
    queue_defer(operation->queue, &collection->deferred);
}
