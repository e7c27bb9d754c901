/* The cache directive. Each section becomes an IR_CACHE, unless it is already clear that it cannot be cached. */
#include "translator/analysis/usage.h"
#include "translator/lower/lowering.h"

typedef struct Section {
    const char *text;
    IrExpr *first; /* The place of its first element. */
    IrExprList dimensions;
    const char *obstacle;
} Section;

typedef LIST(Section) SectionList;

static void add_dimension(Lowering *l, Section *section, IrExpr *next, IrExpr *length) {
    LIST_PUSH(l->arena, section->dimensions, ir_address(l->b, next));
    LIST_PUSH(l->arena, section->dimensions, ir_convert(l->b, ir_type(IR_I64), length));
}

/* `object` is an array or a pointer. */
static IrExpr *element_of(Lowering *l, IrExpr *object, const Type *type, IrExpr *index) {
    if (type->kind == TYPE_ARRAY && !is_flat_array(type))
        return ir_element(l->b, object, index);
    IrExpr *pointer =
        type->kind == TYPE_ARRAY ? decay_array(l, object, type) : ir_convert(l->b, lower_type(l, type), object);
    return ir_dereference(l->b, advance_pointer(l, pointer, type->base, index));
}

static bool has_length(const Type *type) {
    return type && type->kind == TYPE_ARRAY && (type->length_expression || type->length != LENGTH_UNKNOWN);
}

/* Takes one more subscript in the first element and in its neighbours so far, and adds the neighbour along it. */
static void descend(Lowering *l, Section *section, const Type *type, IrExpr *lower, IrExpr *length) {
    IrBuilder b = l->b;
    for (int i = 0; i < section->dimensions.count; i += 2) {
        IrExpr **next = &section->dimensions.items[i];
        *next = ir_address(b, element_of(l, ir_dereference(b, *next), type, lower));
    }
    if (length)
        add_dimension(l, section, element_of(l, section->first, type, ir_binary_number(b, IR_ADD, lower, 1)), length);
    section->first = element_of(l, section->first, type, lower);
}

static bool holds_section(const Node *reference) {
    return reference->kind == NODE_SECTION || (reference->kind == NODE_SUBSCRIPT && holds_section(reference->kids[0]));
}

static void lower_c_section(Lowering *l, Section *section, const Node *reference) {
    if (!holds_section(reference)) {
        section->first = lower_object(l, reference);
        return;
    }
    const Node *base = reference->kids[0];
    lower_c_section(l, section, base);
    const IrType *i64 = ir_type(IR_I64);
    IrExpr *lower = reference->kids[1] ? lower_value_as(l, reference->kids[1], i64) : ir_i64(l->b, 0), *length = NULL;
    if (reference->kind == NODE_SECTION && reference->kids[2])
        length = lower_value_as(l, reference->kids[2], i64);
    else if (reference->kind == NODE_SECTION && has_length(base->type))
        length = ir_binary(l->b, IR_SUBTRACT, lower_length(l, base->type), lower);
    else if (reference->kind == NODE_SECTION)
        section->obstacle = "its length is not known";
    descend(l, section, base->type, lower, length);
}

/* The dimensions that it leaves out are whole. */
static Section section_of_reference(Lowering *l, const Node *reference) {
    Section section = {.text = reference->spelling};
    lower_c_section(l, &section, reference);
    const Type *type = reference->type;
    if (reference->kind == NODE_VAR && type->kind == TYPE_POINTER) {
        const Type *written = reference->symbol->written_type;
        bool is_fixed = has_length(written) && !written->length_expression;
        section.obstacle = is_fixed ? NULL : "its length is not known";
        descend(l, &section, type, ir_i64(l->b, 0), is_fixed ? ir_i64(l->b, written->length) : NULL);
        type = type->base;
    }
    for (; type->kind == TYPE_ARRAY; type = type->base) {
        section.obstacle = has_length(type) ? section.obstacle : "its length is not known";
        descend(l, &section, type, ir_i64(l->b, 0), has_length(type) ? lower_length(l, type) : NULL);
    }
    return section;
}

static Section section_from_first_element(Lowering *l, const Node *first) {
    if (first->kind == NODE_INTEGER)
        return (Section){.text = first->spelling, .obstacle = "it is a constant, or no regular section of an array"};
    return (Section){.text = first->spelling, .first = lower_object(l, first)};
}

static SectionList lower_sections(Lowering *l, const Clause *clause) {
    SectionList sections = {0};
    IrExpr *length = NULL;
    LIST_FOR (operand, clause->operands) {
        if (operand->role == OPERAND_PLAIN) {
            LIST_PUSH(l->arena, sections, section_of_reference(l, operand->expression));
        } else if (operand->role == OPERAND_FIRST) {
            LIST_PUSH(l->arena, sections, section_from_first_element(l, operand->expression));
        } else if (operand->role == OPERAND_LENGTH) {
            length = lower_value_as(l, operand->expression, ir_type(IR_I64));
        } else if (length && sections.count && sections.items[sections.count - 1].first) {
            add_dimension(l, &sections.items[sections.count - 1], lower_object(l, operand->expression), length);
        }
    }
    return sections;
}

static const char *obstacle_to_directive(const Lowering *l) {
    const Frame *outermost = l->frame;
    while (outermost->caller)
        outermost = outermost->caller;
    if (!l->translation->target->has_stages)
        return "this target has no local memory to spare";
    if (!may_optimise(l->translation, "cache"))
        return "-fno-acc-cache is given";
    return outermost->function ? "each thread calls its routine by itself" : NULL;
}

/* A hint must change nothing, and calls are not followed. */
static bool has_effects(Arena *arena, const IrBlock *bounds) {
    Usage usage = usage_of_block(arena, bounds);
    LIST_FOR (variable, usage.variables)
        if ((uses_of(&usage, variable) & (USE_WRITE | USE_DECLARE)) == USE_WRITE)
            return true;
    return usage.writes_memory;
}

static void emit_cache(Lowering *l, const Section *section, const Clause *clause) {
    IrStmt *statement = ir_emit(l->b, IR_CACHE);
    statement->cache = ARENA_NEW(l->arena, IrCache);
    *statement->cache = (IrCache){section->text, clause->modifiers & MODIFIER_READONLY, ir_place_root(section->first)};
    if (statement->cache->variable)
        return;
    LIST_PUSH(l->arena, statement->arguments, ir_address(l->b, section->first));
    LIST_FOR (part, section->dimensions)
        LIST_PUSH(l->arena, statement->arguments, part);
}

void lower_cache(Lowering *l, const Node *directive) {
    const Clause *clause = directive_find(directive->directive, CLAUSE_CACHE);
    const char *obstacle = obstacle_to_directive(l);
    /* A routine that is only being checked has been reported on where it is called. */
    if (obstacle && l->trusts_imports)
        return;
    if (obstacle) {
        LIST_FOR (operand, clause->operands)
            if (operand->role == OPERAND_PLAIN || operand->role == OPERAND_FIRST)
                report_info(l->translation, directive->loc, "'%s' is not cached: %s", operand->expression->spelling,
                            obstacle);
        return;
    }
    IrBuilder outer = l->b, bounds = l->b = ir_detached(outer);
    SectionList sections = lower_sections(l, clause);
    l->b = outer;
    if (has_effects(l->arena, bounds.block))
        obstacle = "the bounds in the directive have side effects";
    else
        ir_merge_block(outer, bounds.block);
    LIST_FOR (section, sections) {
        const IrVar *root = section.first ? ir_place_root(section.first) : NULL;
        const char *reason = obstacle ? obstacle : root ? NULL : section.obstacle;
        if (!reason && root && ir_is_scalar(root->type) && !root->length)
            reason = "it is a scalar";
        if (reason)
            report_info(l->translation, directive->loc, "'%s' is not cached: %s", section.text, reason);
        else
            emit_cache(l, &section, clause);
    }
}
