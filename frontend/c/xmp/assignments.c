/* The assignments under gmove and array, and those that have sections and no directive. */
#include "frontend/c/xmp/notebook.h"

static XmpText text_between(Parser *p, Position before, Position after) {
    if (before + 1 == after)
        return (XmpText){0};
    const Token *tokens = p->xmp->tokens;
    return (XmpText){spell_tokens(p, before + 1, after), {(size_t)(before[1] - tokens), (size_t)(*after - tokens)}};
}

static void take_section(Parser *p, const Token *colon) {
    XmpNotes *notes = p->xmp;
    for (int i = 0; i < notes->sections.count; i++)
        if (notes->sections.items[i] == colon)
            notes->sections.items[i] = notes->sections.items[--notes->sections.count];
}

static XmpAccessSubscript subscript_of(Parser *p, const Brackets *brackets) {
    Position marks[] = {brackets->open, brackets->close, brackets->close, brackets->close};
    for (int i = 0; i < brackets->colon_count; i++) {
        marks[i + 1] = brackets->colons[i];
        take_section(p, *brackets->colons[i]);
    }
    XmpAccessSubscript subscript = {.loc = (*brackets->open)->loc, .is_range = brackets->colon_count};
    XmpText *parts[] = {&subscript.first, &subscript.second, &subscript.step};
    for (int i = 0; i <= brackets->colon_count && i < COUNT_OF(parts); i++)
        *parts[i] = text_between(p, marks[i], marks[i + 1]);
    return subscript;
}

static XmpAccess *access_of(Parser *p, Position name, const Designator *designator) {
    XmpAccess *access = ARENA_NEW(p->arena, XmpAccess);
    CPhrase *words = ARENA_NEW(p->arena, CPhrase);
    *words = (CPhrase){word_of(p, *name), word_of(p, designator->end[-1]) + 1};
    *access = (XmpAccess){.loc = (*name)->loc, .variable = designator->variable, .has_brackets = true, .source = words};
    for (int i = designator->subscripts.count - 1; i >= 0; i--)
        LIST_PUSH(p->arena, access->subscripts, subscript_of(p, &designator->subscripts.items[i]));
    return access;
}

/* The operator of the outermost assignment, or `end`. */
static Position find_operator(Position at, Position end) {
    for (int depth = 0; at < end; depth += token_nesting_step(*at++))
        if (!depth && ((*at)->kind == '=' || ((*at)->kind >= TOKEN_ADD_ASSIGN && (*at)->kind <= TOKEN_BIT_XOR_ASSIGN)))
            break;
    return at;
}

static int first_use_from(const XmpNotes *notes, Position first) {
    int index = notes->uses.count;
    while (index > 0 && notes->uses.items[index - 1].token->begin >= (*first)->begin)
        index--;
    while (index < notes->uses.count &&
           (notes->uses.items[index].is_in_directive || notes->uses.items[index].token < *first))
        index++;
    return index;
}

static void read_operands(Parser *p, XmpPlace *place, int first_use, Position sign, Position end) {
    XmpNotes *notes = p->xmp;
    XmpAssignment *assignment = place->assignment;
    Position next = sign + 1;
    for (const Mention *use = notes->uses.items + first_use; use < notes->uses.items + notes->uses.count; use++) {
        if (use->is_in_directive || use->at < next)
            continue;
        Designator designator = read_designator(p, use->symbol, use->at, end);
        bool is_copy = place->directive->kind == XMP_GMOVE && use->at == sign + 1 && designator.end == end;
        if (!is_copy && !designator.has_section &&
            !(designator.subscripts.count && map_get(&notes->aligned, use->symbol)))
            continue;
        assignment->is_copy = is_copy;
        LIST_PUSH(p->arena, assignment->operands, access_of(p, use->at, &designator));
        next = designator.end;
    }
}

bool read_assignment(Parser *p, XmpPlace *place, Position first) {
    XmpNotes *notes = p->xmp;
    Position end = p->at - 1, sign = find_operator(first, end);
    int first_use = first_use_from(notes, first);
    bool is_gmove = place->directive->kind == XMP_GMOVE;
    if (sign == end || first_use == notes->uses.count || notes->uses.items[first_use].at != first ||
        (is_gmove && (*sign)->kind != '=')) {
        diag_error(p->diagnostics, (*first)->loc, "expected %s assignment to a variable or a section",
                   is_gmove ? "a plain" : "an");
        return false;
    }
    Designator target = read_designator(p, notes->uses.items[first_use].symbol, first, sign);
    if (is_gmove && target.end != sign) {
        diag_error(p->diagnostics, (*target.end)->loc, "'gmove' moves whole elements");
        return false;
    }
    ((CStatement *)place->source)->assignment_operator = word_of(p, *sign);
    place->assignment = ARENA_NEW(p->arena, XmpAssignment);
    place->assignment->target = access_of(p, first, &target);
    read_operands(p, place, first_use, sign, end);
    return true;
}

void xmp_note_expression_statement(Parser *p, Position first) {
    XmpNotes *notes = p->xmp;
    if (!notes || p->context.in_directive || !notes->sections.count ||
        notes->sections.items[notes->sections.count - 1] < *first)
        return;
    XmpKind around = notes->place ? notes->place->directive->kind : XMP_KIND_COUNT;
    if (around == XMP_ARRAY || around == XMP_GMOVE)
        return;
    XmpDirective *implied = ARENA_NEW(p->arena, XmpDirective);
    *implied = (XmpDirective){.kind = XMP_ARRAY, .loc = (*first)->loc};
    XmpPlace *place = add_place(p, implied, *first);
    set_statement(p, place, first);
    if (!read_assignment(p, place, first))
        notes->sections.count = 0;
}
