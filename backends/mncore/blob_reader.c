#include "backends/mncore/blob.h"

#include <limits.h>

enum { DEEPEST_NESTING = 4000 };

/* After a fault every number reads as 0, which ends all lists and leaves all expressions out. */
typedef struct Reader {
    Arena *arena;
    const unsigned char *next, *end;
    bool is_damaged;
    int depth;
    MnKernel *kernel;
    LIST(MnExpr *) expressions;
} Reader;

static void require(Reader *reader, bool holds) {
    reader->is_damaged |= !holds;
}

static uint64_t read_number(Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && reader->next < reader->end && !reader->is_damaged; shift += 7) {
        unsigned char byte = *reader->next++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
    reader->is_damaged = true;
    return 0;
}

static int read_up_to(Reader *reader, int64_t largest) {
    uint64_t number = read_number(reader);
    require(reader, number <= (uint64_t)largest && number <= INT_MAX);
    return reader->is_damaged ? 0 : (int)number;
}

/* Each item takes a byte at least. */
static int read_length(Reader *reader) {
    return read_up_to(reader, reader->end - reader->next);
}

static IrTypeKind read_type(Reader *reader) {
    return (IrTypeKind)read_up_to(reader, IR_POINTER);
}

static const char *read_text(Reader *reader) {
    int length = read_length(reader) - 1;
    if (length < 0)
        return NULL;
    const char *text = arena_copy(reader->arena, (const char *)reader->next, (size_t)length);
    reader->next += length;
    return text;
}

static bool has_its_operands(const MnExpr *expression) {
    int count = expression->operand_count;
    IrExprKind operation = expression->operation;
    if (expression->kind != MN_OPERATION)
        return count == (expression->kind == MN_LOAD);
    if (operation == IR_MATH)
        return count > 0 && expression->function;
    if (operation == IR_SELECT)
        return count == 3;
    if (operation >= IR_ADD)
        return count == 2;
    return count == 1 && (operation == IR_CONVERT || operation >= IR_NEGATE);
}

static MnExpr *read_expression(Reader *reader) {
    int code = read_up_to(reader, MN_BLOB_FIRST_EXPRESSION + reader->expressions.count - 1);
    if (code != MN_BLOB_NEW_EXPRESSION)
        return code == MN_BLOB_NONE ? NULL : reader->expressions.items[code - MN_BLOB_FIRST_EXPRESSION];
    require(reader, ++reader->depth < DEEPEST_NESTING);
    MnExpr *expression = ARENA_NEW(reader->arena, MnExpr);
    expression->kind = (MnExprKind)read_up_to(reader, MN_OPERATION);
    expression->type = read_type(reader);
    expression->operation = (IrExprKind)read_up_to(reader, IR_OR);
    expression->operand_count = read_up_to(reader, IR_MAX_OPERANDS);
    for (int i = 0; i < expression->operand_count; i++) {
        expression->operands[i] = read_expression(reader);
        require(reader, expression->operands[i]);
    }
    expression->constant = read_number(reader);
    expression->number = read_up_to(reader, INT_MAX);
    expression->function = read_text(reader);
    expression->name = read_text(reader);
    require(reader, has_its_operands(expression));
    reader->depth--;
    LIST_PUSH(reader->arena, reader->expressions, expression);
    return expression;
}

static MnExpr *read_needed_expression(Reader *reader) {
    MnExpr *expression = read_expression(reader);
    require(reader, expression);
    return expression;
}

static bool is_complete(const MnKernel *kernel, const MnStmt *statement) {
    bool has_variable = statement->variable < kernel->variables.count;
    bool has_element = statement->array < kernel->arrays.count && statement->index;
    switch (statement->kind) {
    case MN_ASSIGN:
        return has_variable && statement->value;
    case MN_STORE:
        return statement->address && statement->value;
    case MN_LOOKUP:
        return has_variable && statement->address && statement->index;
    case MN_READ_PRIVATE:
        return has_variable && has_element;
    case MN_WRITE_PRIVATE:
        return has_element && statement->value;
    case MN_FOR:
        return statement->count && statement->counter < kernel->counter_count;
    default:
        return statement->condition && statement->condition->kind == MN_VARIABLE &&
               statement->counter < kernel->counter_count;
    }
}

static MnStmtList read_statements(Reader *reader) {
    MnStmtList statements = {0};
    require(reader, ++reader->depth < DEEPEST_NESTING);
    for (int left = read_length(reader); left > 0 && !reader->is_damaged; left--) {
        MnStmt *statement = ARENA_NEW(reader->arena, MnStmt);
        statement->kind = (MnStmtKind)read_up_to(reader, MN_WHILE);
        statement->line = read_up_to(reader, INT_MAX);
        statement->condition = read_expression(reader);
        statement->variable = read_up_to(reader, INT_MAX);
        statement->array = read_up_to(reader, INT_MAX);
        statement->counter = read_up_to(reader, INT_MAX);
        statement->type = read_type(reader);
        statement->value = read_expression(reader);
        statement->address = read_expression(reader);
        statement->index = read_expression(reader);
        statement->count = read_expression(reader);
        statement->name = read_text(reader);
        statement->body = read_statements(reader);
        require(reader, is_complete(reader->kernel, statement));
        LIST_PUSH(reader->arena, statements, statement);
    }
    reader->depth--;
    return statements;
}

static MnReduction read_reduction(Reader *reader) {
    MnReduction reduction;
    reduction.operation = (ReductionOperator)read_up_to(reader, REDUCTION_OPERATOR_COUNT - 1);
    reduction.type = read_type(reader);
    reduction.is_array = read_up_to(reader, 1);
    reduction.source = read_up_to(reader, INT_MAX);
    reduction.target = read_needed_expression(reader);
    const MnKernel *kernel = reader->kernel;
    require(reader, reduction.source < (reduction.is_array ? kernel->arrays.count : kernel->variables.count));
    return reduction;
}

static MnApart read_apart(Reader *reader) {
    MnApart apart;
    apart.stored = read_needed_expression(reader);
    apart.loaded = read_needed_expression(reader);
    apart.stored_name = read_text(reader);
    apart.loaded_name = read_text(reader);
    require(reader, apart.stored_name && apart.loaded_name);
    return apart;
}

static bool names_what_exists(const MnKernel *kernel, const MnExpr *expression) {
    switch (expression->kind) {
    case MN_PARAMETER:
        return expression->number < kernel->parameters.count;
    case MN_COUNTER:
        return expression->number < kernel->counter_count;
    case MN_VARIABLE:
        return expression->number < kernel->variables.count;
    default:
        return true;
    }
}

static MnKernel *read_kernel(Reader *reader) {
    Arena *arena = reader->arena;
    MnKernel *kernel = reader->kernel = ARENA_NEW(arena, MnKernel);
    reader->expressions.count = 0;
    kernel->file = read_text(reader);
    kernel->line = read_up_to(reader, INT_MAX);
    for (int left = read_length(reader); left > 0; left--)
        LIST_PUSH(arena, kernel->parameters, read_type(reader));
    for (int left = read_up_to(reader, MN_MAX_NEST); left > 0; left--)
        LIST_PUSH(arena, kernel->counts, read_needed_expression(reader));
    kernel->counter_count = read_up_to(reader, UINT16_MAX);
    require(reader, kernel->counter_count >= kernel->counts.count);
    for (int left = read_length(reader); left > 0; left--)
        LIST_PUSH(arena, kernel->variables, read_type(reader));
    for (int left = read_length(reader); left > 0; left--) {
        IrTypeKind type = read_type(reader);
        LIST_PUSH(arena, kernel->arrays, ((MnArray){type, read_needed_expression(reader)}));
    }
    for (int left = read_length(reader); left > 0; left--)
        LIST_PUSH(arena, kernel->reductions, read_reduction(reader));
    for (int left = read_length(reader); left > 0; left--)
        LIST_PUSH(arena, kernel->aparts, read_apart(reader));
    kernel->body = read_statements(reader);
    kernel->anneals = read_up_to(reader, 1);
    kernel->contracts_fma = read_up_to(reader, 1);
    LIST_FOR (expression, reader->expressions)
        require(reader, names_what_exists(kernel, expression));
    return kernel;
}

const char *mn_blob_read(Arena *arena, const void *bytes, size_t size, MnKernelList *kernels) {
    Reader reader = {.arena = arena, .next = bytes, .end = (const unsigned char *)bytes + size};
    *kernels = (MnKernelList){0};
    if (read_number(&reader) != MN_BLOB_VERSION && !reader.is_damaged)
        return "its MN-Core kernels were made by another version of accc";
    for (int left = read_length(&reader); left > 0 && !reader.is_damaged; left--)
        LIST_PUSH(arena, *kernels, read_kernel(&reader));
    return reader.is_damaged || reader.next != reader.end ? "its MN-Core kernels are damaged" : NULL;
}
