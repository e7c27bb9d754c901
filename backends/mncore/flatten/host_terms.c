/* Traces a term back through the variables that it was made of.
 *     v0 = column[c0]; v1 = v0 * 8; ... x + v1   =>   x + column[c0] * 8
 * The host then reads `column` where the address is used, and not where the program read it. So no store between the
 * two may reach it. */
#include "backends/mncore/flatten/flattener.h"

#include <limits.h>
#include <string.h>

/* The host evaluates a term as a tree, and for each lane. */
enum { LARGEST_TERM = 600 };

typedef struct AccessPair {
    const MemoryAccess *store, *load;
} AccessPair;

typedef struct Tracer {
    Flattener *f;
    bool takes_loads, takes_reals;
    int first_variable; /* Earlier ones stay as they are. */
    int first_counter;  /* It and later ones will not do. */
    int room;
    LIST(AccessPair) aparts;
} Tracer;

static bool differ_in_kind(const MemoryAccess *a, const MemoryAccess *b) {
    if (a->member && b->member && strcmp(a->member->name, b->member->name) != 0)
        return true;
    return a->type->size > 1 && b->type->size > 1 &&
           (a->type->size != b->type->size || ir_is_float(a->type) != ir_is_float(b->type));
}

/* Of an array of rows, the first row stands for all. */
static IrExpr *first_origin(Flattener *f, IrExpr *origin) {
    if (!mentions_counter(origin, 0, INT_MAX))
        return origin;
    if (origin->operand_count == 0)
        return ir_i64(f->b, 0);
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < origin->operand_count; i++)
        operands[i] = first_origin(f, origin->operands[i]);
    IrExpr *first = ir_rebuild(f->b, origin, operands);
    if (origin->kind == IR_DEREFERENCE)
        map_put(f->arena, &f->loads, first, map_get(&f->loads, origin));
    return first;
}

static bool survives_stores(Tracer *tracer, const MemoryAccess *load) {
    Flattener *f = tracer->f;
    for (int i = load->stores_before; i < f->stores.count; i++) {
        const MemoryAccess *store = &f->stores.items[i];
        if (f->trusts_types && differ_in_kind(store, load))
            continue;
        if (!store->origin || !load->origin ||
            is_same_term(first_origin(f, store->origin), first_origin(f, load->origin)))
            return false;
        LIST_PUSH(f->arena, tracer->aparts, ((AccessPair){store, load}));
    }
    return true;
}

static IrExpr *trace(Tracer *tracer, IrExpr *term);

static IrExpr *trace_leaf(Tracer *tracer, IrExpr *term) {
    const Leaf *leaf = leaf_of(term);
    if (leaf->kind == MN_COUNTER && leaf->number >= tracer->first_counter)
        return NULL;
    if (leaf->kind != MN_VARIABLE || leaf->number < tracer->first_variable)
        return term;
    return leaf->definition ? trace(tracer, leaf->definition) : NULL;
}

static IrExpr *trace(Tracer *tracer, IrExpr *term) {
    Flattener *f = tracer->f;
    bool is_for_pe = ir_is_float(term->type) || term->kind == IR_BUILTIN;
    if (--tracer->room < 0 || (is_for_pe && !tracer->takes_reals))
        return NULL;
    if (term->kind == IR_VARIABLE)
        return trace_leaf(tracer, term);
    MemoryAccess *load = term->kind == IR_DEREFERENCE ? map_get(&f->loads, term) : NULL;
    if (load && !(tracer->takes_loads && survives_stores(tracer, load)))
        return NULL;
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    bool has_changed = false;
    for (int i = 0; i < term->operand_count; i++) {
        if (!(operands[i] = trace(tracer, term->operands[i])))
            return NULL;
        has_changed |= operands[i] != term->operands[i];
    }
    return has_changed ? ir_rebuild(f->b, term, operands) : term;
}

static bool is_same_expression(const MnExpr *a, const MnExpr *b) {
    if (a->kind != b->kind || a->operation != b->operation || a->number != b->number || a->constant != b->constant)
        return false;
    for (int i = 0; i < a->operand_count; i++)
        if (!is_same_expression(a->operands[i], b->operands[i]))
            return false;
    return true;
}

static void require_apart(Flattener *f, AccessPair pair) {
    MnApart apart = {export_term(f, first_origin(f, pair.store->origin)),
                     export_term(f, first_origin(f, pair.load->origin)), pair.store->name, pair.load->name};
    LIST_FOR (known, f->kernel->aparts)
        if (is_same_expression(known.stored, apart.stored) && is_same_expression(known.loaded, apart.loaded))
            return;
    LIST_PUSH(f->arena, f->kernel->aparts, apart);
}

IrExpr *host_term(Flattener *f, IrExpr *term) {
    Tracer tracer = {f, .takes_loads = true, .first_counter = INT_MAX, .room = LARGEST_TERM};
    IrExpr *traced = trace(&tracer, term);
    if (traced)
        LIST_FOR (pair, tracer.aparts)
            require_apart(f, pair);
    return traced;
}

IrExpr *host_term_without_loads(Flattener *f, IrExpr *term) {
    return trace(&(Tracer){f, .first_counter = INT_MAX, .room = LARGEST_TERM}, term);
}

IrExpr *term_before_loop(Flattener *f, IrExpr *term, int first_variable, int counter) {
    return trace(&(Tracer){f, .takes_reals = true, .first_variable = first_variable, .first_counter = counter,
                           .room = LARGEST_TERM},
                 term);
}
