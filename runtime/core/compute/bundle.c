#include "runtime/core/compute/bundle.h"

#include "runtime/core/profile/profile.h"
#include "runtime/core/queues/transfer.h"
#include "runtime/core/support/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SLOT_SIZE = 32, LONGEST_NAMES = 200 }; /* A slot holds the widest scalar. */

static bool overlaps_another(const Group *group, const Piece *piece) {
    for (const Piece *other = group->pieces; other != group->end; other++)
        if (other != piece && other->section.start < piece->section.end && piece->section.start < other->section.end)
            return true;
    return false;
}

static bool may_be_bundled(const Context *context, const Group *group, const Piece *piece) {
    const Section *section = &piece->section;
    return piece->passed_as && section->item->action == ACCC_COPY && !(section->item->flags & ACCC_NEVER_WRITTEN) &&
           section->end - section->start <= SLOT_SIZE && !overlaps_another(group, piece) &&
           !present_overlapping(&context->present, section->start, section->end);
}

Block *bundle_open(Operation *operation, Group *group) {
    Context *context = operation->context;
    size_t size = 0;
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        size += may_be_bundled(context, group, piece) ? SLOT_SIZE : 0;
    if (size <= SLOT_SIZE || context->driver->queues)
        return NULL;
    Block *bundle = context_allocate(context, size, "results");
    for (Piece *piece = group->pieces; piece != group->end; piece++)
        if (may_be_bundled(context, group, piece))
            piece->slot = bundle->address + (size -= SLOT_SIZE);
    return bundle;
}

static bool is_bundled(const Piece *piece) {
    return piece->slot && piece->mapping;
}

static Activity report_bundle(const Operation *operation, const Group *group) {
    char names[LONGEST_NAMES] = "";
    Transfer transfer = {.name = names, .direction = TO_HOST, .cause = BY_CLAUSE, .pieces = 1};
    for (const Piece *piece = group->pieces; piece != group->end; piece++) {
        const Section *section = &piece->section;
        if (!is_bundled(piece))
            continue;
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", transfer.size ? ", " : "", section->item->name);
        transfer.host = section->start;
        transfer.size += section->end - section->start;
    }
    return report_transfer(operation->context, operation->async, &transfer);
}

void bundle_close(Operation *operation, const Group *group, Block *bundle) {
    if (!bundle)
        return;
    char *bytes = reallocate(NULL, bundle->size, 1);
    operation->transfer = report_bundle(operation, group);
    download(operation, bytes, bundle->address, bundle->size);
    operation->transfer = (Activity){0};
    for (const Piece *piece = group->pieces; piece != group->end; piece++)
        if (is_bundled(piece))
            memcpy((void *)piece->section.start, bytes + (piece->slot - bundle->address),
                   piece->section.end - piece->section.start);
    free(bytes);
    operation_release(operation, bundle);
}
