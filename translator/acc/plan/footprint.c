/* Chooses the arrays whose implicit copies the runtime is to narrow or supply, and writes the words of
 * accc_footprint_abi.h for them. */
#include "translator/acc/footprint/footprint.h"
#include "translator/acc/optimisations.h"
#include "translator/acc/plan/planner.h"

#include <string.h>

/* The ABI's flags of the same names after ACCC_. */
enum { ARRAY_WRITTEN = 1, ARRAY_INFERRED = 2, ARRAY_COPIED_WHOLE = 4 };
/* The runtime evaluates terms by recursion, and the host compiler has to read them all. */
enum { MOST_TERMS = 1500 };

typedef struct Choice {
    const Argument *argument;
    const ArrayUse *use; /* NULL if the walk did not meet it. */
    int flags;
    const char *reason;
} Choice;

typedef struct Encoder {
    Planner *planner;
    Footprint *footprint;
    const char **doubts; /* By term: the first unknown that it depends on. */
    int *numbers;        /* By term: its number in the words, plus 1; or 0 if it is not needed. */
    LIST(const Term *) needed;
    LIST(Choice) choices;
} Encoder;

/* Attaching a pointer needs the whole struct around it. */
static bool holds_addresses(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return holds_addresses(type->base);
    if (type->kind != TYPE_RECORD)
        return type->kind == TYPE_POINTER;
    LIST_FOR (member, type->record->members)
        if (holds_addresses(member->type))
            return true;
    return type->record->is_descriptor || type->record->has_bound_procedures;
}

static bool is_table(const Type *element) {
    return element->kind == TYPE_ARRAY ? is_table(element->base) : element->kind == TYPE_POINTER;
}

static bool has_unknown_size(const Argument *argument) {
    return !argument->item || argument->capture->symbol->is_assumed_size;
}

static bool is_candidate(const Planner *planner, const Argument *argument) {
    const Plan *plan = planner->plan;
    const Capture *capture = argument->capture;
    const Type *type = capture->symbol->type;
    const Item *item = argument->item;
    if ((argument->passing != PASS_BY_POINTER && argument->passing != PASS_BY_OBJECT) || capture->reference ||
        default_is(plan->construct, "present"))
        return false;
    if (!item)
        return type->kind == TYPE_ARRAY || (argument->passing == PASS_BY_POINTER && type->base->kind != TYPE_FUNCTION);
    bool is_aggregate = argument->passing == PASS_BY_POINTER || !type_is_scalar(type);
    return is_aggregate && item->plan == plan && !item->naming && item->action == ACTION_COPY && !item->extends_over &&
           !holds_addresses(item->range.element);
}

/* The region does not start with the host's contents of what its own clause only makes space for. */
static const char *doubt_of_load(const Plan *plan, const Term *load) {
    const Item *item = plan->arguments.items[load->argument].item;
    bool is_made_here = item && item->plan == plan && (item->action == ACTION_CREATE || item->action == ACTION_COPYOUT);
    return is_made_here ? "data that the construct creates" : NULL;
}

static void find_doubts(Encoder *encoder) {
    LIST_FOR (term, encoder->footprint->terms.in_order) {
        const char *doubt = term->operation == TERM_LOAD ? doubt_of_load(encoder->planner->plan, term) : NULL;
        if (doubt)
            *term = (Term){TERM_UNKNOWN, term->type, .number = term->number, .doubt = doubt};
        doubt = term->doubt;
        for (int i = 0; i < TERM_OPERAND_COUNT && !doubt; i++)
            doubt = term->operands[i] ? encoder->doubts[term->operands[i]->number] : NULL;
        encoder->doubts[term->number] = doubt;
    }
}

typedef struct Verdict {
    const char *reason; /* Why the reach of the accesses may not be known exactly, or NULL. */
    bool is_hopeless;
} Verdict;

static Verdict judge(const Encoder *encoder, const Choice *choice) {
    Arena *arena = encoder->planner->arena;
    const ArrayUse *use = choice->use;
    const Type *type = choice->argument->capture->symbol->type;
    if (encoder->footprint->failure)
        return (Verdict){encoder->footprint->failure, true};
    if (choice->argument->passing == PASS_BY_POINTER && choice->argument->capture->is_written)
        return (Verdict){"the region may change the pointer", true};
    if (!use || use->escape)
        return (Verdict){use ? use->escape : "the region does not subscript it", true};
    if (!choice->argument->item && is_table(type->base))
        return (Verdict){"its elements are pointers", true};
    Verdict verdict = {NULL, has_unknown_size(choice->argument) && use->accesses.count > 0};
    LIST_FOR (access, use->accesses) {
        const char *of_offset = encoder->doubts[access.offset->number],
                   *of_reach = encoder->doubts[access.is_reached->number];
        if (of_offset && has_unknown_size(choice->argument))
            return (Verdict){arena_format(arena, "a subscript at line %d depends on %s", access.line, of_offset), true};
        if (of_reach && !verdict.reason)
            verdict.reason = arena_format(arena, "whether line %d uses it depends on %s", access.line, of_reach);
        verdict.is_hopeless &= of_reach != NULL;
    }
    return verdict;
}

static const char *advice(const Encoder *encoder, const Symbol *variable) {
    Buffer clause = buffer_new(encoder->planner->arena);
    bool is_fortran = acc_is_fortran(encoder->planner->acc);
    buffer_printf(&clause, "copy(%s%s", symbol_title(variable), is_fortran ? "(" : "[first:length])");
    for (int i = 1; is_fortran && i <= variable->rank; i++)
        buffer_puts(&clause, i < variable->rank ? ":, " : "first:last))");
    return clause.bytes;
}

static const char *directions_of(const ArrayUse *use) {
    bool reads = false, writes = false;
    LIST_FOR (access, use->accesses) {
        reads |= !access.is_write;
        writes |= access.is_write;
    }
    return !writes ? "the part that is read is copied in"
           : reads ? "the part that is read or not overwritten is copied in, and the part that is written is copied out"
                   : "the part that is written is copied out, and copied in only if it has gaps";
}

static void decide(const Encoder *encoder, Choice *choice, bool narrows) {
    const Planner *planner = encoder->planner;
    Diagnostics *diagnostics = planner->acc->unit->diagnostics;
    Location loc = planner->plan->construct->node->loc;
    const Symbol *variable = choice->argument->capture->symbol;
    const char *name = symbol_title(variable);
    bool needs_section = has_unknown_size(choice->argument);
    if (!needs_section && !narrows)
        return;
    Verdict verdict = judge(encoder, choice);
    if (needs_section)
        choice->reason = arena_format(planner->arena, "%s; write a clause such as %s",
                                      verdict.reason ? verdict.reason
                                                     : "it depends on values that are not known before the region runs",
                                      advice(encoder, variable));
    if (verdict.is_hopeless) {
        if (needs_section)
            diag_info(diagnostics, loc, "'%s' must be present, as its section cannot be inferred: %s", name,
                      choice->reason);
        else
            diag_info(diagnostics, loc, "unless '%s' is present, all of it is copied: %s", name, verdict.reason);
        return;
    }
    choice->flags |= ARRAY_INFERRED | (narrows ? 0 : ARRAY_COPIED_WHOLE);
    diag_info(diagnostics, loc, "unless '%s' is present, %s", name,
              narrows ? directions_of(choice->use) : "the part that is used is copied");
    if (needs_section && verdict.reason)
        diag_info(diagnostics, loc, "'%s' must be present if that part may reach beyond what is certainly used: %s",
                  name, choice->reason);
}

static const ArrayUse *use_for(const Footprint *footprint, const Argument *argument) {
    LIST_FOR (use, footprint->arrays)
        if (use->capture == argument->capture)
            return use;
    return NULL;
}

static void need_term(Encoder *encoder, const Term *term) {
    if (!term || encoder->numbers[term->number])
        return;
    for (int i = 0; i < TERM_OPERAND_COUNT; i++)
        need_term(encoder, term->operands[i]);
    LIST_PUSH(encoder->planner->arena, encoder->needed, term);
    encoder->numbers[term->number] = encoder->needed.count;
}

static void need_terms(Encoder *encoder, const ArrayUse *use) {
    LIST_FOR (access, use->accesses) {
        need_term(encoder, access.is_reached);
        need_term(encoder, access.offset);
    }
}

static void put(Encoder *encoder, int32_t word) {
    LIST_PUSH(encoder->planner->arena, encoder->planner->plan->footprint, word);
}

static void put_bytes(Encoder *encoder, const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += sizeof(int32_t)) {
        int32_t word = 0;
        memcpy(&word, (const char *)bytes + done, size - done < sizeof word ? size - done : sizeof word);
        put(encoder, word);
    }
}

static void put_number_of(Encoder *encoder, const Term *term) {
    put(encoder, encoder->numbers[term->number] - 1);
}

static void put_term(Encoder *encoder, const Term *term) {
    put(encoder, (int)term->operation + term->falls * TERM_FALLS + term->type * TERM_TYPE_FACTOR);
    if (term->operation == TERM_CONSTANT) {
        put_bytes(encoder, &term->constant, sizeof term->constant);
        put(encoder, 0);
        return;
    }
    for (int i = 0; i < TERM_OPERAND_COUNT; i++)
        if (term->operands[i])
            put_number_of(encoder, term->operands[i]);
        else
            put(encoder, term->argument);
}

static void put_choice(Encoder *encoder, const Choice *choice) {
    int access_count = choice->flags & ARRAY_INFERRED ? choice->use->accesses.count : 0;
    size_t reason_size = choice->reason ? strlen(choice->reason) + 1 : 0;
    put(encoder, choice->argument->capture->argument);
    put(encoder, choice->flags);
    put(encoder, access_count);
    put(encoder, (int32_t)((reason_size + sizeof(int32_t) - 1) / sizeof(int32_t)));
    for (int i = 0; i < access_count; i++) {
        const Access *access = &choice->use->accesses.items[i];
        put_number_of(encoder, access->is_reached);
        put_number_of(encoder, access->offset);
        put(encoder, access->size);
        put(encoder, access->is_write);
        put(encoder, access->phase);
    }
    put_bytes(encoder, choice->reason, reason_size);
}

static void choose(Encoder *encoder) {
    const Planner *planner = encoder->planner;
    bool narrows = is_optimisation_on(planner->disabled, "sections");
    for (int i = 0; i < planner->plan->arguments.count; i++) {
        const Argument *argument = &planner->plan->arguments.items[i];
        Choice choice = {argument, .use = use_for(encoder->footprint, argument)};
        bool is_shared = argument->capture->kind == CAPTURE_OBJECT || argument->capture->kind == CAPTURE_POINTER;
        choice.flags = is_shared && choice.use && choice.use->is_written ? ARRAY_WRITTEN : 0;
        if (is_candidate(planner, argument))
            decide(encoder, &choice, narrows);
        if (choice.flags & ARRAY_INFERRED)
            need_terms(encoder, choice.use);
        if (choice.flags || choice.reason)
            LIST_PUSH(planner->arena, encoder->choices, choice);
    }
}

static Encoder new_encoder(Planner *planner, Footprint *footprint) {
    size_t count = (size_t)footprint->terms.in_order.count;
    Encoder encoder = {planner, footprint, arena_alloc(planner->arena, count * sizeof(const char *)),
                       .numbers = arena_alloc(planner->arena, count * sizeof(int))};
    find_doubts(&encoder);
    return encoder;
}

static bool has_too_many_terms(Planner *planner, Footprint *footprint) {
    Encoder trial = new_encoder(planner, footprint);
    LIST_FOR (argument, planner->plan->arguments) {
        const ArrayUse *use = is_candidate(planner, &argument) ? use_for(footprint, &argument) : NULL;
        if (use)
            need_terms(&trial, use);
    }
    return trial.needed.count > MOST_TERMS;
}

void plan_footprint(Planner *planner) {
    bool has_candidate = false;
    LIST_FOR (argument, planner->plan->arguments)
        has_candidate |= is_candidate(planner, &argument);
    if (!has_candidate)
        return;
    Footprint *footprint = find_footprint(planner->acc, planner->plan->region);
    if (!footprint->failure && has_too_many_terms(planner, footprint))
        footprint->failure = "the region is too large";
    Encoder encoder = new_encoder(planner, footprint);
    choose(&encoder);
    bool is_needed = false;
    LIST_FOR (choice, encoder.choices)
        is_needed |= (choice.flags & ARRAY_INFERRED) || choice.reason;
    if (!is_needed)
        return;
    put(&encoder, encoder.needed.count);
    put(&encoder, encoder.choices.count);
    LIST_FOR (term, encoder.needed)
        put_term(&encoder, term);
    LIST_FOR (choice, encoder.choices)
        put_choice(&encoder, &choice);
}
