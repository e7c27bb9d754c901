#include "model.h"
#include "traffic.h"
#include "trials.h"

#include <stdlib.h>
#include <string.h>

typedef struct Section {
    Array *array;
    Word first[MAX_RANK], step[MAX_RANK], length[MAX_RANK];
    bool is_range[MAX_RANK];
} Section;

/* Makes `rank` of the dimensions ranges, and returns the greatest length of each. */
static Section draw_ranges(Array *array, int rank, Word *longest) {
    Section section = {.array = array};
    for (int d = 0; d < array->rank; d++) {
        section.is_range[d] = draw(1, array->rank - d) <= rank;
        if (section.is_range[d]) {
            *longest++ = axis_extent(&array->axes[d]);
            rank--;
        }
    }
    return section;
}

static void draw_indices(Section *section, const Word *lengths) {
    for (int d = 0; d < section->array->rank; d++) {
        const Axis *axis = &section->array->axes[d];
        Word length = section->length[d] = section->is_range[d] ? *lengths++ : 1;
        Word gaps = length > 1 ? length - 1 : 0;
        Word step = gaps == 0 ? 1 : draw(1, (int)((axis_extent(axis) - 1) / gaps));
        Word lowest = draw((int)axis->lower, (int)(axis->upper - gaps * step));
        section->step[d] = draw(0, 3) ? step : -step;
        section->first[d] = section->step[d] > 0 ? lowest : lowest + gaps * step;
    }
}

static void write_words(const Section *section, Word *words) {
    for (int d = 0; d < section->array->rank; d++, words += 4) {
        Word first = section->first[d], length = section->length[d], step = section->step[d];
        if (!section->is_range[d])
            memcpy(words, (Word[]){ACCC_XMP_SINGLE, first, 0, 0}, 4 * sizeof(Word));
        else if (draw(0, 1))
            memcpy(words, (Word[]){ACCC_XMP_LENGTH, first, length, step}, 4 * sizeof(Word));
        else
            memcpy(words, (Word[]){0, first, first + (length - 1) * step, step}, 4 * sizeof(Word));
    }
}

static Word section_count(const Section *section) {
    Word count = 1;
    for (int d = 0; d < section->array->rank; d++)
        count *= section->length[d];
    return count;
}

static Index section_index(const Section *section, Word position) {
    Index index = {0};
    for (int d = 0; d < section->array->rank; d++) {
        index.at[d] = section->first[d] + position % section->length[d] * section->step[d];
        position /= section->length[d];
    }
    return index;
}

typedef struct Assignment {
    Section to, from;
    bool is_fill;
} Assignment;

static Assignment draw_assignment(Array *to, Array *from) {
    Word lengths[MAX_RANK] = {0}, others[MAX_RANK] = {0};
    Assignment assignment = {.is_fill = draw(0, 7) == 0};
    int most = to->rank < from->rank ? to->rank : from->rank;
    int rank = assignment.is_fill ? draw(0, to->rank) : draw(0, 1) ? most : draw(1, most);
    assignment.to = draw_ranges(to, rank, lengths);
    assignment.from = draw_ranges(from, assignment.is_fill ? 0 : rank, others);
    for (int axis = 0; axis < rank; axis++) {
        if (!assignment.is_fill && others[axis] < lengths[axis])
            lengths[axis] = others[axis];
        if (draw(0, 1))
            lengths[axis] = draw(draw(0, 7) ? 1 : 0, (int)lengths[axis]);
    }
    draw_indices(&assignment.to, lengths);
    draw_indices(&assignment.from, lengths);
    return assignment;
}

/* Returns the bytes that this rank needs and does not have. */
static Word assign_serially(const Assignment *assignment) {
    Array *to = assignment->to.array, *from = assignment->from.array;
    double *before = memcpy(malloc(from->count * sizeof(double)), from->serial, from->count * sizeof(double));
    Word missing = 0;
    for (Word i = 0; i < section_count(&assignment->to); i++) {
        Index target = section_index(&assignment->to, i), source = section_index(&assignment->from, i);
        to->serial[serial_position(to, target)] = before[serial_position(from, source)];
        missing += array_owns(to, own_rank, target) && !array_owns(from, own_rank, source);
    }
    free(before);
    return missing * (Word)(from->is_real ? sizeof(double) : sizeof(int));
}

static void assign(const Assignment *assignment, Word flags, bool is_executing) {
    Word to_words[4 * MAX_RANK], from_words[4 * MAX_RANK];
    write_words(&assignment->to, to_words);
    write_words(&assignment->from, from_words);
    if (!is_executing)
        return;
    accc_xmp_gmove(assignment->to.array->object, to_words, assignment->from.array->object, from_words, flags, 3);
    accc_xmp_wait(3);
}

void try_gmove(void) {
    accc_xmp_at(__FILE__, __LINE__);
    Array to = array_new((Wish){.name = "to", .may_be_replicated = true, .is_real = draw(0, 3)});
    Array from = array_new((Wish){.name = "from", .may_be_replicated = true, .is_real = draw(0, 3)});
    for (int round = 0; round < 3; round++) {
        Assignment assignment = draw_assignment(&to, round == 2 ? &to : &from);
        Word missing = assign_serially(&assignment);
        traffic_take();
        assign(&assignment, draw_async(), true);
        if (!assignment.is_fill)
            EXPECT(missing, traffic_take().received_bytes);
        array_check(&to);
        array_check(&from);
    }
    array_free(&to);
    array_free(&from);
}

static void assign_together(Array *to, Array *from) {
    Assignment assignment = draw_assignment(to, from);
    assign_serially(&assignment);
    assign(&assignment, 0, true);
}

/* Some of the ranks fetch to their own array, or store from it. */
void try_remote_gmove(void) {
    accc_xmp_at(__FILE__, __LINE__);
    Ranks ranks = {.count = draw(1, rank_count), .step = 1};
    ranks.first = draw(0, rank_count - ranks.count);
    Array near = array_new((Wish){.name = "near", .ranks = ranks, .may_be_replicated = true, .is_real = draw(0, 3)});
    Array far = array_new((Wish){.name = "far", .is_real = draw(0, 3)});
    bool is_in = draw(0, 1);
    Assignment assignment = is_in ? draw_assignment(&near, &far) : draw_assignment(&far, &near);
    AcccXmpObject *nodes = ranks_nodes(ranks, 1, &(Word){ranks.count});

    /* Only this gmove keeps a fast rank from reaching into an array that another has yet to fill, or even make. */
    Array earlier = array_new((Wish){.name = "earlier"});
    assign_together(&far, &earlier);
    array_free(&earlier);
    bool is_executing = accc_xmp_enter(nodes, NULL);
    EXPECT(ranks_index(ranks, own_rank) >= 0, is_executing);
    assign(&assignment, (is_in ? ACCC_XMP_IN : ACCC_XMP_OUT) | draw_async(), is_executing);
    if (is_executing)
        accc_xmp_leave();
    accc_xmp_barrier(NULL, NULL, 0);

    if (is_executing || !is_in)
        assign_serially(&assignment);
    array_check(&near);
    array_check(&far);
    accc_xmp_release(nodes);
    array_free(&near);
    array_free(&far);
}
