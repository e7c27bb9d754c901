/*     a[i] += x;   =>   ({ at = &a[i]; value = *LOAD(at); value += x; *STORE(at) = value; }) */
#include "backends/pezy/instrument/model/origins.h"
#include "backends/pezy/instrument/render/renderer.h"

#include <limits.h>

/* A place whose address is in a temporary. A bit-field has none, so that of its record stands in. */
typedef struct Access {
    const Node *place;
    const char *pointer;
    const char *field; /* ".name" for a bit-field, else "". */
    const char *bytes; /* The offset from the pointer, the size and the alignment. */
    const char *site;
} Access;

/* A part of a packed record is no better aligned than the record. */
static int64_t alignment_of(const Node *place) {
    int64_t own = type_alignment(place->type);
    int64_t whole = place_is_part(place) ? alignment_of(place->kids[0]) : WORD_SIZE;
    if (place->kind == NODE_MEMBER && own > 0 && place->member->offset % own)
        return 1;
    return own < 1 ? 1 : own < whole ? own : whole;
}

/* In p->field, the text of the record is that of the pointer. */
static void put_address(Renderer *r, const Node *place) {
    bool is_arrow = place->kind == NODE_DEREFERENCE && place->begin == place->kids[0]->begin;
    put(r, "%s", is_arrow ? "((void)0, " : "&(");
    if (is_arrow)
        render_apart(r, place->kids[0]);
    else
        render_place(r, place);
    put(r, ")");
}

static Access begin_access(Renderer *r, const Node *place) {
    Access access = {place, new_temporary(r), .field = "", .site = site_of(r, place->loc)};
    const Node *object = place;
    if (place_is_bit_field(place)) {
        const Member *field = place->member;
        long long offset = 0;
        do {
            offset += object->member->offset;
            object = object->kids[0];
        } while (object->kind == NODE_MEMBER && !object->member->name);
        access.field = arena_format(r->arena, ".%s", field->name);
        access.bytes =
            arena_format(r->arena, "%lld, %d, 1", offset, (field->bit_offset + field->bit_width - 1) / CHAR_BIT + 1);
    } else {
        access.bytes = arena_format(r->arena, "0, sizeof *%s, %lld", access.pointer, (long long)alignment_of(place));
    }
    put(r, "__auto_type %s = ", access.pointer);
    put_address(r, object);
    put(r, "; ");
    return access;
}

/* `action` names a macro of <accc_sim/instrumented.h>. */
static const char *pointer_after(Renderer *r, const Access *access, const char *action) {
    return arena_format(r->arena, "ACCC_PZ_ACCESS(%s, %s, %s, %s)", action, access->pointer, access->bytes,
                        access->site);
}

/* For an access that makes no event. */
static const char *checked_pointer(Renderer *r, const Access *access, const char *check) {
    return address_is_direct(r->arena, find_note(r, access->place)->address) ? access->pointer
                                                                             : pointer_after(r, access, check);
}

/* Makes the load's events, and returns the lvalue to read at once. */
static const char *prepare_load(Renderer *r, const Access *access) {
    const Value *load = find_note(r, access->place)->load;
    const char *pointer = checked_pointer(r, access, "CHECK_READ");
    if (r->is_timed && load && load->is_live && load->hoisted_from) {
        put(r, "if (ACCC_PZ_IS_FIRST(%d)) { ", load->flag);
        put_steps(r, load->point);
        put(r, "%s; } ", pointer_after(r, access, "LOAD"));
    } else if (r->is_timed && load && load->is_live) {
        put_steps(r, load->point);
        pointer = pointer_after(r, access, "LOAD");
    }
    return arena_format(r->arena, "(*%s)%s", pointer, access->field);
}

/* Even a store that the model holds to be unreachable is reported, since the machine checks flushes by stores. */
static const char *prepare_store(Renderer *r, const Access *access) {
    put_steps(r, find_note(r, access->place)->store->point);
    const char *pointer = r->is_timed ? pointer_after(r, access, "STORE") : checked_pointer(r, access, "CHECK_WRITE");
    return arena_format(r->arena, "(*%s)%s", pointer, access->field);
}

void render_read(Renderer *r, const Node *place) {
    stop_before(r, place);
    put(r, "({ ");
    Access access = begin_access(r, place);
    const char *source = prepare_load(r, &access);
    put(r, "%s; })", source);
    r->at = place->end;
}

static void put_update(Renderer *r, const Node *assignment, const Access *access, const char *operand) {
    const char *source = prepare_load(r, access), *old = new_temporary(r), *updated = new_temporary(r);
    put(r, "__auto_type %s = ((void)0, %s); __auto_type %s = %s; ", old, source, updated, old);
    put(r, "%s %s= ", updated, operator_text(node_applied_operator(assignment->kind)));
    if (assignment->kid_count == 2)
        put_operand(r, assignment->kids[1], operand);
    else
        put(r, "1");
    put(r, "; ");
    const char *target = prepare_store(r, access);
    bool gives_old = assignment->kind == NODE_POST_INCREMENT || assignment->kind == NODE_POST_DECREMENT;
    put(r, "%s = %s; %s%s", target, updated, gives_old ? old : "", gives_old ? "; " : "");
}

void render_write(Renderer *r, const Node *assignment) {
    stop_before(r, assignment);
    put(r, "({ ");
    const char *operand = assignment->kid_count == 2 ? compute_ahead(r, assignment->kids[1]) : NULL;
    Access access = begin_access(r, assignment->kids[0]);
    if (assignment->kind == NODE_ASSIGN) {
        const char *target = prepare_store(r, &access);
        put(r, "%s = ", target);
        put_operand(r, assignment->kids[1], operand);
        put(r, "; ");
    } else {
        put_update(r, assignment, &access, operand);
    }
    put(r, "})");
    r->at = assignment->end;
}
