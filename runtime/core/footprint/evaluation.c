#include "runtime/core/footprint/evaluation.h"

#include <float.h>
#include <string.h>

enum { FIRST, LIMIT, STEP };

/* A loop, with its ends in rising order. */
typedef struct Span {
    Values first, low, high, stride;
    bool falls;
} Span;

static int operation_of(const AcccTerm *term) {
    return term->code % ACCC_TERM_FALLS;
}

static int type_of(const AcccTerm *term) {
    return term->code / ACCC_TERM_TYPE_FACTOR;
}

static Values just(Exact value, Degree degree) {
    return (Values){value, value, degree, NO_COUNTER, false};
}

static Values blaming(Values values, Values cause) {
    values.culprit = cause.culprit;
    values.is_urgent = cause.is_urgent;
    return values;
}

/* Only what the region itself reads may be read, so the load must be certain and have one address. */
static Values load(Evaluation *evaluation, const AcccTerm *term) {
    Values unknown = values_of_type(type_of(term));
    Values is_reached = evaluate(evaluation, term->operands[0]);
    if (!is_reached.most)
        return unknown;
    Values offset = evaluate(evaluation, term->operands[1]);
    if (!evaluation->is_thorough && offset.degree != DEGREE_CONSTANT)
        return unknown;
    if (!is_reached.least || !values_are_one(offset)) {
        unknown.culprit = is_reached.is_urgent || values_are_one(offset) ? is_reached.culprit : offset.culprit;
        unknown.is_urgent = unknown.culprit != NO_COUNTER;
        return unknown;
    }
    Exact value;
    bool is_known = read_source(evaluation->sources, term->operands[2], (int64_t)offset.most, type_of(term),
                                evaluation->is_thorough, &value);
    if (!is_known || !(value > -DBL_MAX && value < DBL_MAX))
        return unknown;
    return just(value, offset.degree == DEGREE_CONSTANT ? DEGREE_CONSTANT : DEGREE_OTHER);
}

static Span span_of(Evaluation *evaluation, const AcccTerm *counter) {
    Values first = evaluate(evaluation, counter->operands[FIRST]),
           limit = evaluate(evaluation, counter->operands[LIMIT]);
    Values step = evaluate(evaluation, counter->operands[STEP]);
    if (!(counter->code & ACCC_TERM_FALLS))
        return (Span){first, first, limit, step, false};
    return (Span){first, limit, first, values_after(ACCC_TERM_SUBTRACT, sizeof(int64_t), just(0, 0), step), true};
}

static bool has_known_values(Span span) {
    return values_are_one(span.stride) &&
           (span.stride.most == 1 || (span.stride.most > 1 && values_are_one(span.first)));
}

Exact counter_stride(Evaluation *evaluation, int counter) {
    Span span = span_of(evaluation, &evaluation->terms[counter]);
    return has_known_values(span) ? span.stride.most : 1;
}

/* Moves both ends inwards to values that the loop takes. */
static Values on_steps(Values values, Span span) {
    Exact first = span.first.most, stride = span.stride.most;
    Exact least = first + whole_part((values.least - first) / stride) * stride;
    Exact most = first + whole_part((values.most - first) / stride) * stride;
    values.least = least < values.least ? least + stride : least;
    values.most = most > values.most ? most - stride : most;
    return values;
}

/* The range is empty if the loop does not run. */
static Values counter(Evaluation *evaluation, int number) {
    const AcccTerm *term = &evaluation->terms[number];
    const TermState *state = &evaluation->states[number];
    Span span = span_of(evaluation, term);
    if (span.stride.least <= 0)
        return blaming(values_of_type(type_of(term)), span.stride);
    bool is_rectangular = !span.low.degree && !span.high.degree && !span.stride.degree;
    Values values = {span.low.least, span.high.most, is_rectangular ? DEGREE_LINEAR : DEGREE_OTHER, number, false};
    if (state->is_confined) {
        values.least = state->least > values.least ? state->least : values.least;
        values.most = state->most < values.most ? state->most : values.most;
    }
    if (has_known_values(span) && span.stride.most > 1 && values.least <= values.most)
        values = on_steps(values, span);
    if (values.least >= values.most)
        values.culprit = NO_COUNTER;
    else if (span.low.is_urgent || span.high.is_urgent)
        values = blaming(values, span.low.is_urgent ? span.low : span.high);
    return values;
}

static Values runs(Evaluation *evaluation, int number) {
    Values values = evaluate(evaluation, number), undecided = {0, 1, DEGREE_OTHER, NO_COUNTER, false};
    Span span = span_of(evaluation, &evaluation->terms[number]);
    if (span.stride.least <= 0)
        return span.low.least > span.high.most ? just(0, DEGREE_OTHER) : blaming(undecided, span.stride);
    if (values.least > values.most)
        return just(0, DEGREE_OTHER);
    Values doubts[] = {span.low, span.high, span.stride, span.first};
    bool applies[] = {span.low.most > values.least, span.high.least < values.most, !values_are_one(span.stride),
                      !has_known_values(span)};
    bool is_certain = true;
    for (size_t i = 0; i < sizeof doubts / sizeof *doubts; i++) {
        if (applies[i] && doubts[i].culprit != NO_COUNTER)
            return blaming(undecided, doubts[i]);
        is_certain &= !applies[i];
    }
    return is_certain ? just(1, DEGREE_OTHER) : undecided;
}

/* What comes after a test that fails is not evaluated, so a counter with no values goes no further. */
static Values conjunction(Evaluation *evaluation, const AcccTerm *term) {
    Values left = evaluate(evaluation, term->operands[0]);
    return left.most ? values_after(ACCC_TERM_AND, type_of(term), left, evaluate(evaluation, term->operands[1])) : left;
}

static Values choice(Evaluation *evaluation, const AcccTerm *term) {
    Values condition = evaluate(evaluation, term->operands[0]);
    return values_chosen(condition, condition.most ? evaluate(evaluation, term->operands[1]) : condition,
                         condition.least ? condition : evaluate(evaluation, term->operands[2]));
}

static Values compute(Evaluation *evaluation, int number) {
    const AcccTerm *term = &evaluation->terms[number];
    int operation = operation_of(term);
    double constant;
    switch (operation) {
    case ACCC_TERM_CONSTANT:
        memcpy(&constant, term->operands, sizeof constant);
        return just(constant, DEGREE_CONSTANT);
    case ACCC_TERM_UNKNOWN:
        return values_of_type(type_of(term));
    case ACCC_TERM_LOAD:
        return load(evaluation, term);
    case ACCC_TERM_COUNTER:
        return counter(evaluation, number);
    case ACCC_TERM_RUNS:
        return runs(evaluation, term->operands[0]);
    case ACCC_TERM_AND:
        return conjunction(evaluation, term);
    case ACCC_TERM_CHOOSE:
        return choice(evaluation, term);
    default:
        return values_after(
            operation, type_of(term), evaluate(evaluation, term->operands[0]),
            evaluate(evaluation, term->operands[operation != ACCC_TERM_CONVERT && operation != ACCC_TERM_NOT]));
    }
}

Values evaluate(Evaluation *evaluation, int term) {
    TermState *state = &evaluation->states[term];
    if (state->stamp < (state->values.degree == DEGREE_CONSTANT ? evaluation->first_stamp : evaluation->stamp)) {
        state->values = compute(evaluation, term);
        state->stamp = evaluation->stamp;
    }
    return state->values;
}

void forget_values(Evaluation *evaluation) {
    evaluation->stamp++;
}

void forget_constants(Evaluation *evaluation) {
    evaluation->first_stamp = ++evaluation->stamp;
}

bool is_current_counter(const Evaluation *evaluation, int term) {
    return operation_of(&evaluation->terms[term]) == ACCC_TERM_COUNTER &&
           evaluation->states[term].stamp == evaluation->stamp;
}

void confine_counter(Evaluation *evaluation, int counter, Exact least, Exact most) {
    TermState *state = &evaluation->states[counter];
    state->is_confined = true;
    state->least = least;
    state->most = most;
    forget_values(evaluation);
}

void restore_counter(Evaluation *evaluation, int counter, TermState state) {
    evaluation->states[counter] = state;
    forget_values(evaluation);
}
