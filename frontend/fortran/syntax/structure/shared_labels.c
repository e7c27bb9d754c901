/* Host code must follow a region, so a loop around it cannot end on the region's last statement.
 *
 *           do 10 j = 1, m                   do    j = 1, m
 *     !$acc parallel loop              !$acc parallel loop
 *           do 10 i = 1, n       =>          do 10 i = 1, n
 *        10 a(i, j) = 0                   10 a(i, j) = 0
 *                                            end do
 */
#include "frontend/fortran/syntax/structure/structure.h"

static bool is_noted(const Structure *r, const Statement *opening) {
    LIST_FOR (shared, r->shared_ends)
        if (shared.opening == opening)
            return true;
    return false;
}

void structure_note_shared_ends(Structure *r) {
    for (const OpenLoop *loop = r->loop; loop && r->last_label && loop->opening.node->terminal_label == r->last_label;
         loop = loop->outer)
        if (!is_noted(r, &loop->opening))
            LIST_PUSH(r->arena, r->shared_ends, ((SharedEnd){&loop->opening, r->last}));
}

static void blank_label(char *text, const Statement *opening) {
    const LogicalLine *line = opening->line;
    int first = opening->terminal_label_at;
    for (int i = first; i < first + span_digits(line->text + first); i++)
        text[source_place_offset(line->places[i])] = ' ';
}

static void write_end_statement(Buffer *text, const LogicalLine *region_end) {
    const SourceLine *last = region_end->places[region_end->length].line;
    if (region_end->after < last->end) {
        buffer_puts(text, "end do;");
        return;
    }
    buffer_puts(text, "      end do\n");
    source_text_write_marker(text, last->file, last->number + 1, "");
}

Buffer structure_part_shared_ends(const Structure *r, const Buffer *text) {
    char *blanked = arena_copy(r->arena, text->bytes, text->length);
    LIST_FOR (shared, r->shared_ends)
        blank_label(blanked, shared.opening);
    Buffer parted = buffer_new(r->arena);
    size_t copied = 0;
    LIST_FOR (shared, r->shared_ends) {
        buffer_append(&parted, blanked + copied, shared.region_end->after - copied);
        copied = shared.region_end->after;
        write_end_statement(&parted, shared.region_end);
    }
    buffer_append(&parted, blanked + copied, text->length - copied);
    return parted;
}
