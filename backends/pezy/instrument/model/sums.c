/* Integers and addresses as sums of multiples, grouped by the loop in which each changes. So what does not change
 * leaves the loop, however the sum was written:
 *     for (k...) a[first + k + 1]   =>   base = a + 8 * first; for (k...) load(base + 8 * k + 8) */
#include "backends/pezy/instrument/model/builder.h"

#include <assert.h>

static int64_t multiply_add(int64_t a, int64_t b, int64_t c) {
    return (int64_t)((uint64_t)a * (uint64_t)b + (uint64_t)c);
}

static bool is_unit(int64_t factor) {
    return factor == 1 || factor == -1;
}

static Sum sum_of(Value *value) {
    if (value->operation == VALUE_INTEGER)
        return (Sum){.constant = value->detail};
    if (value->sum && value->sum->count <= MAX_TERMS)
        return *value->sum;
    return (Sum){.terms = {{.value = value, .factor = 1}}, .count = 1};
}

static void add_term(Sum *sum, Value *value, int64_t factor) {
    int i = 0;
    while (i < sum->count && sum->terms[i].value != value)
        i++;
    if (i == sum->count)
        sum->terms[sum->count++] = (Term){.value = value};
    sum->terms[i].factor = multiply_add(1, factor, sum->terms[i].factor);
    if (!sum->terms[i].factor)
        sum->terms[i] = sum->terms[--sum->count];
}

/* left + factor * right, which is one instruction. */
static Value *add_multiple(Builder *b, Value *left, Value *right, int64_t factor) {
    Key key = {is_unit(factor) ? VALUE_ADD : VALUE_COMPUTE, factor, .operands = {left, right}};
    return value_compute(b, key, (Cost){.slots = 1});
}

static Value *scaled(Builder *b, Term term, int64_t constant) {
    if (term.factor == 1 && !constant)
        return term.value;
    return add_multiple(b, graph_integer(&b->graph, constant), term.value, term.factor);
}

static uint64_t magnitude(int64_t factor) {
    return factor < 0 ? -(uint64_t)factor : (uint64_t)factor;
}

/* The smaller factor stays outside if it divides the other: 8 * i + 24 * j is 8 * (i + 3 * j). */
static Term combine(Builder *b, Term first, Term second) {
    if (magnitude(second.factor) < magnitude(first.factor))
        return combine(b, second, first);
    assert(first.factor);
    if (first.factor != -1 && second.factor % first.factor != 0)
        first = (Term){scaled(b, first, 0), 1, first.level};
    int64_t ratio = first.factor == -1 ? multiply_add(-1, second.factor, 0) : second.factor / first.factor;
    return (Term){add_multiple(b, first.value, second.value, ratio), first.factor, first.level};
}

static bool comes_before(const Term *a, const Term *b) {
    if (a->level != b->level)
        return a->level < b->level;
    if (a->value->is_pointer != b->value->is_pointer)
        return a->value->is_pointer;
    return a->value->number < b->value->number;
}

/* Sorts the terms, and adds up the integers of each level. A pointer stays apart, since an access adds it for free. */
static Sum grouped(Builder *b, Sum sum) {
    for (int i = 0; i < sum.count; i++) {
        Term term = {sum.terms[i].value, sum.terms[i].factor, 0};
        for (const Loop *loop = b->loop; loop; loop = loop->parent)
            term.level += value_varies_in(term.value, loop);
        int at = i;
        for (; at > 0 && comes_before(&term, &sum.terms[at - 1]); at--)
            sum.terms[at] = sum.terms[at - 1];
        sum.terms[at] = term;
    }
    int kept = 0;
    for (int i = 0; i < sum.count; i++) {
        Term *last = kept ? &sum.terms[kept - 1] : NULL;
        if (last && last->level == sum.terms[i].level && !last->value->is_pointer)
            *last = combine(b, *last, sum.terms[i]);
        else
            sum.terms[kept++] = sum.terms[i];
    }
    sum.count = kept;
    return sum;
}

static Value *computed(Builder *b, const Sum *sum) {
    if (!sum->count)
        return graph_integer(&b->graph, sum->constant);
    Value *value = scaled(b, sum->terms[0], sum->constant);
    for (int i = 1; i < sum->count; i++)
        value = add_multiple(b, value, sum->terms[i].value, sum->terms[i].factor);
    return value;
}

Value *sum_add(Builder *b, Value *left, Value *right, int64_t factor) {
    Sum sum = sum_of(left), addend = sum_of(right);
    sum.constant = multiply_add(factor, addend.constant, sum.constant);
    for (int i = 0; i < addend.count; i++)
        add_term(&sum, addend.terms[i].value, multiply_add(factor, addend.terms[i].factor, 0));
    sum = grouped(b, sum);
    Value *value = computed(b, &sum);
    if (sum.count && value != sum.terms[0].value && !value->sum) {
        Sum *kept = ARENA_NEW(b->arena, Sum);
        *kept = sum;
        value->sum = kept;
        for (int i = 0; i < sum.count; i++)
            value->is_pointer |= sum.terms[i].value->is_pointer && sum.terms[i].factor == 1;
    }
    return value;
}

Address sum_split_address(Builder *b, Value *address) {
    Sum sum = grouped(b, sum_of(address));
    Address parts = {.offset = sum.constant};
    sum.constant = 0;
    if (sum.count) {
        Term last = sum.terms[--sum.count];
        parts.index = last.value;
        parts.scale = last.factor;
    }
    parts.base = sum.count ? computed(b, &sum) : NULL;
    return parts;
}
