#include "runtime/core/profile/timeline_events.h"

#include "runtime/core/context.h"
#include "runtime/core/profile/json.h"

#include <string.h>

enum { NAME_SIZE = PLACE_TEXT_SIZE + 64, MOST_TRACKS_OF_A_RANK = 100000 };

static const char *const categories[RECORD_KIND_COUNT] = {
    [RECORD_KERNEL] = "kernel", [RECORD_TRANSFER] = "transfer", [RECORD_UPKEEP] = "runtime",
    [RECORD_WAIT] = "wait",     [RECORD_IMPLIED_WAIT] = "wait", [RECORD_COMMUNICATION] = "communication"};

/* A viewer takes the same number in two ranks for one thread. */
static long long thread_id(Rank rank, const Track *track) {
    return (long long)(rank.number + 1) * MOST_TRACKS_OF_A_RANK + track->id;
}

static void print_track_name(FILE *out, Rank rank, const Track *track) {
    fprintf(out, ",\n{\"ph\": \"M\", \"name\": \"thread_name\", \"pid\": %d, \"tid\": %lld, \"args\": {\"name\": \"",
            rank.number, thread_id(rank, track));
    if (!track->context)
        fprintf(out, "host thread %d", track->number);
    else if (track->number == ACCC_ASYNC_SYNC)
        fprintf(out, "%s device %d, synchronous", track->context->target->name, track->context->number);
    else
        fprintf(out, "%s device %d, queue %d", track->context->target->name, track->context->number, track->number);
    fputs("\"}}", out);
}

static const char *span_name(const Span *span, char name[NAME_SIZE]) {
    const Record *record = span->record;
    const char *slash = strrchr(record->file, '/');
    if (record->kind == RECORD_KERNEL)
        return place_text((Place){slash ? slash + 1 : record->file, record_place(record).line}, name);
    if (record->kind == RECORD_TRANSFER)
        snprintf(name, NAME_SIZE, "%s %s", span->direction == TO_DEVICE ? "upload" : "download", record->name);
    else if (record->kind == RECORD_WAIT && span->awaited_queue != ALL_QUEUES)
        snprintf(name, NAME_SIZE, "%s(%d)", record->name, span->awaited_queue);
    else
        return record->name;
    return name;
}

static void print_arguments(FILE *out, const Span *span, bool is_modelled) {
    const Record *record = span->record;
    char text[NUMBER_TEXT_SIZE];
    fputs(record_place(record).line ? "{\"file\": " : "{\"routine\": ", out);
    print_json_string(out, record->file);
    if (record_place(record).line)
        fprintf(out, ", \"line\": %d", record_place(record).line);
    if (span->track->context && span->track->number != ACCC_ASYNC_SYNC)
        fprintf(out, ", \"queue\": %d", span->track->number);
    if (record->kind == RECORD_KERNEL)
        fprintf(out, ", \"gangs\": %lld, \"workers\": %d, \"vector_length\": %d", span->shape.gangs,
                span->shape.workers, span->shape.vector_length);
    if (record->kind == RECORD_TRANSFER || record->kind == RECORD_COMMUNICATION)
        fprintf(out, ", \"bytes\": %lld", span->bytes);
    if (is_modelled && record->kind == RECORD_COMMUNICATION)
        fprintf(out, ", \"wall_seconds\": %s", decimal_text(span->end.wall - span->start.wall, 9, text));
    fputc('}', out);
}

static long long nanoseconds(const Timeline *timeline, Moment moment, double origin, long long least) {
    long long time = (long long)((timeline->is_modelled ? moment.modelled : moment.wall - origin) * 1e9 + 0.5);
    return time > least ? time : least;
}

/* A queue does one thing at a time, though the estimate of its device's clock may have moved in between. */
static void print_span(FILE *out, const Timeline *timeline, const Span *span, Rank rank, double origin) {
    char name[NAME_SIZE];
    long long start = nanoseconds(timeline, span->start, origin, span->track->printed_until);
    long long end = nanoseconds(timeline, span->end, origin, start);
    if (span->track->context)
        span->track->printed_until = end;
    fputs(",\n{\"ph\": \"X\", \"name\": ", out);
    print_json_string(out, span_name(span, name));
    fprintf(out, ", \"cat\": \"%s\", \"pid\": %d, \"tid\": %lld, \"ts\": %lld.%03lld, \"dur\": %lld.%03lld, \"args\": ",
            categories[span->record->kind], rank.number, thread_id(rank, span->track), start / 1000, start % 1000,
            (end - start) / 1000, (end - start) % 1000);
    print_arguments(out, span, timeline->is_modelled);
    fputc('}', out);
}

void print_timeline_events(FILE *out, const Timeline *timeline, Rank rank, double origin) {
    fprintf(out, "{\"ph\": \"M\", \"name\": \"process_name\", \"pid\": %d, \"args\": {\"name\": \"rank %d%s\"}}",
            rank.number, rank.number, timeline->is_modelled ? " (modelled time)" : "");
    for (const Track *track = timeline->tracks; track; track = track->next)
        print_track_name(out, rank, track);
    for (const Span *span = timeline->first; span; span = span->next)
        print_span(out, timeline, span, rank, origin);
}
