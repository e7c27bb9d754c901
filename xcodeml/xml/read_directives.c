/* Directives, with the operands that each clause must have for later passes to trust it. */
#include "xcodeml/xml/reader.h"

#include <limits.h>
#include <string.h>

typedef enum OperandForm { FORM_VALUE, FORM_VALUE_OR_STAR, FORM_WORD, FORM_VARIABLE, FORM_FUNCTION } OperandForm;

typedef struct ClauseForm {
    OperandForm operands;
    int fewest, most;
} ClauseForm;

static ClauseForm form_of(ClauseKind kind) {
    switch (kind) {
    case CLAUSE_IF:
    case CLAUSE_NUM_WORKERS:
    case CLAUSE_VECTOR_LENGTH:
    case CLAUSE_DEVICE_NUM:
    case CLAUSE_DEFAULT_ASYNC:
    case CLAUSE_COLLAPSE:
        return (ClauseForm){FORM_VALUE, 1, 1};
    case CLAUSE_SELF:
    case CLAUSE_ASYNC:
    case CLAUSE_WORKER:
    case CLAUSE_VECTOR:
        return (ClauseForm){FORM_VALUE, 0, 1};
    case CLAUSE_WAIT:
        return (ClauseForm){FORM_VALUE, 0, INT_MAX};
    case CLAUSE_NUM_GANGS:
        return (ClauseForm){FORM_VALUE, 1, 3};
    case CLAUSE_GANG:
        return (ClauseForm){FORM_VALUE_OR_STAR, 0, 3};
    case CLAUSE_TILE:
        return (ClauseForm){FORM_VALUE_OR_STAR, 1, INT_MAX};
    case CLAUSE_DEVICE_TYPE:
    case CLAUSE_SHADOW:
    case CLAUSE_REFLECT:
        return (ClauseForm){FORM_WORD, 1, INT_MAX};
    case CLAUSE_L2:
    case CLAUSE_L1:
    case CLAUSE_MAB:
    case CLAUSE_PE:
        return (ClauseForm){FORM_WORD, 0, INT_MAX};
    case CLAUSE_DEFAULT:
    case CLAUSE_BIND:
        return (ClauseForm){FORM_WORD, 1, 1};
    case CLAUSE_ROUTINE:
        return (ClauseForm){FORM_FUNCTION, 1, 1};
    case CLAUSE_IF_PRESENT:
    case CLAUSE_FINALIZE:
    case CLAUSE_SEQ:
    case CLAUSE_INDEPENDENT:
    case CLAUSE_AUTO:
    case CLAUSE_NOHOST:
    case CLAUSE_READ:
    case CLAUSE_WRITE:
    case CLAUSE_UPDATE:
    case CLAUSE_CAPTURE:
        return (ClauseForm){FORM_WORD, 0, 0};
    default:
        return (ClauseForm){FORM_VARIABLE, 1, INT_MAX};
    }
}

static bool names_function(const Node *expression) {
    return expression && expression->kind == NODE_VAR && expression->symbol->kind == SYMBOL_FUNCTION;
}

static bool has_form(const Operand *operand, const Clause *clause) {
    const Node *expression = operand->expression;
    if (operand->role == OPERAND_BRACKET && !expression)
        return clause->kind != CLAUSE_SHADOW && operand->word && strcmp(operand->word, "max") == 0;
    OperandForm form = operand->role >= OPERAND_BRACKET ? FORM_VALUE : form_of(clause->kind).operands;
    if (form == FORM_WORD)
        return operand->word && (!expression || names_function(expression));
    if (form == FORM_FUNCTION)
        return names_function(expression);
    if (!expression) {
        bool may_be_star = clause->kind == CLAUSE_TILE || operand->role == OPERAND_STATIC;
        return form == FORM_VALUE_OR_STAR && may_be_star && operand->word && strcmp(operand->word, "*") == 0;
    }
    if (form != FORM_VARIABLE)
        return !operand->word && expression->kind != NODE_SECTION;
    const Symbol *root = reference_root(expression);
    return !operand->word && root && root->kind == SYMBOL_VARIABLE;
}

/* Host code evaluates an operand, and the steps and bounds of a reference, by their spellings. In Fortran it
 * takes an element or a section as a whole. */
static bool is_spelt(const Node *node, bool is_c) {
    if (!node)
        return true;
    bool is_step =
        node->kind == NODE_MEMBER ||
        (is_c && (node->kind == NODE_SUBSCRIPT || node->kind == NODE_SECTION || node->kind == NODE_DEREFERENCE));
    for (int i = 0; is_step && i < node->kid_count; i++)
        if (!is_spelt(node->kids[i], is_c))
            return false;
    return node->spelling;
}

static bool takes_role(ClauseKind kind, OperandRole role) {
    switch (role) {
    case OPERAND_PLAIN:
        return true;
    case OPERAND_STATIC:
    case OPERAND_DIM:
        return kind == CLAUSE_GANG;
    case OPERAND_DEVNUM:
        return kind == CLAUSE_WAIT;
    case OPERAND_BRACKET:
        return clause_is_layout(kind);
    case OPERAND_ABOVE:
        return kind == CLAUSE_SHADOW;
    default:
        return kind == CLAUSE_CACHE;
    }
}

static Operand *read_operand(Reader *reader, Element *element, const Clause *clause, Context context) {
    Operand *operand = ARENA_NEW(reader->unit->arena, Operand);
    operand->loc = read_location(reader, element, clause->loc.file);
    const char *role = find_attribute(element, "role");
    operand->role = role ? read_word(reader, element, role, role_words) : OPERAND_PLAIN;
    operand->rank = (int)read_number(reader, element, "rank", INT_MAX);
    Element *word = find_child(element, "string"), *expression = find_child(element, NULL);
    operand->word = word ? read_text(reader, word) : NULL;
    context.file = operand->loc.file;
    context.is_in_directive = true;
    operand->expression = expression ? read_node(reader, expression, ROLE_EXPRESSION, context) : NULL;

    if (!has_form(operand, clause) || !takes_role(clause->kind, operand->role))
        reader_fail(reader, element, "not an operand of '%s'", clause_name(clause->kind));
    bool is_c = reader->unit->language == LANGUAGE_C;
    const Node *value = operand->expression;
    if (value && (operand->role >= OPERAND_FIRST ? !value->spelling : !is_spelt(value, is_c)))
        reader_fail(reader, element, "an expression in it has no spelling");
    return operand;
}

static int read_kind(Reader *reader, Element *element, const char *const *words) {
    Element *name = read_child(reader, element, "string");
    name->is_text_read = true;
    return read_word(reader, name, name->text, words);
}

static Clause *read_clause(Reader *reader, Element *element, const Clause *last_device_type, Context context) {
    Clause *clause = ARENA_NEW(reader->unit->arena, Clause);
    clause->kind = read_kind(reader, element, clause_words);
    clause->loc = read_location(reader, element, context.file);
    clause->modifiers = read_bits(reader, element, modifier_attributes);
    if (clause->kind == CLAUSE_REDUCTION)
        clause->reduction = read_word(reader, element, read_attribute(reader, element, "operator"), reduction_words);
    if (read_flag(reader, element, "is_device_specific")) {
        if (!last_device_type)
            reader_fail(reader, element, "no device_type clause comes before it");
        clause->device_type = last_device_type;
    }
    for (Element *operand; (operand = find_child(element, "list"));)
        LIST_PUSH(reader->unit->arena, clause->operands, read_operand(reader, operand, clause, context));
    ClauseForm form = form_of(clause->kind);
    if (clause->operands.count < form.fewest || clause->operands.count > form.most)
        reader_fail(reader, element, "'%s' cannot have %d operands", clause_name(clause->kind), clause->operands.count);
    return clause;
}

static void require_own_clause(Reader *reader, const Element *element, const Directive *directive) {
    ClauseKind own = directive->kind == DIRECTIVE_WAIT      ? CLAUSE_WAIT
                     : directive->kind == DIRECTIVE_CACHE   ? CLAUSE_CACHE
                     : directive->kind == DIRECTIVE_ROUTINE ? CLAUSE_ROUTINE
                                                            : CLAUSE_KIND_COUNT;
    if (own != CLAUSE_KIND_COUNT && !directive_find(directive, own))
        reader_fail(reader, element, "'%s' needs a clause of its own name", directive_name(directive->kind));
}

Directive *read_acc_directive(Reader *reader, Element *element, Context context) {
    Directive *directive = ARENA_NEW(reader->unit->arena, Directive);
    directive->kind = read_kind(reader, element, directive_words);
    directive->text_end = (size_t)read_number(reader, element, "text_end", (int64_t)context.parent->end);
    if (directive->text_end < context.parent->begin)
        reader_fail(reader, element, "'text_end' is before 'begin'");
    directive->closing_end = (size_t)read_number(reader, element, "closing_end", (int64_t)context.parent->end);
    directive->closing_begin = (size_t)read_number(reader, element, "closing_begin", (int64_t)directive->closing_end);
    if (directive->closing_end && directive->closing_begin < directive->text_end)
        reader_fail(reader, element, "'closing_begin' is before 'text_end'");
    Element *clauses = read_child(reader, element, "list");
    const Clause *last_device_type = NULL;
    for (Element *child; (child = find_child(clauses, "list"));) {
        Clause *clause = read_clause(reader, child, last_device_type, context);
        LIST_PUSH(reader->unit->arena, directive->clauses, clause);
        if (clause->kind == CLAUSE_DEVICE_TYPE)
            last_device_type = clause;
    }
    require_own_clause(reader, element, directive);
    return directive;
}
