#include "backends/mncore/blob.h"

#include "xcodeml/support/map.h"

#include <string.h>

typedef struct Writer {
    Buffer *out;
    Map codes; /* Of the expressions that are written. */
    int expression_count;
} Writer;

static void write_number(Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        buffer_putc(writer->out, (char)(number | 0x80));
    buffer_putc(writer->out, (char)number);
}

static void write_int(Writer *writer, int number) {
    write_number(writer, (uint64_t)number);
}

static void write_text(Writer *writer, const char *text) {
    write_number(writer, text ? strlen(text) + 1 : MN_BLOB_NONE);
    if (text)
        buffer_puts(writer->out, text);
}

static void write_expression(Writer *writer, const MnExpr *expression) {
    const int *known = expression ? map_get(&writer->codes, expression) : NULL;
    write_int(writer, known ? *known : expression ? MN_BLOB_NEW_EXPRESSION : MN_BLOB_NONE);
    if (known || !expression)
        return;
    write_number(writer, expression->kind);
    write_number(writer, expression->type);
    write_number(writer, expression->operation);
    write_int(writer, expression->operand_count);
    for (int i = 0; i < expression->operand_count; i++)
        write_expression(writer, expression->operands[i]);
    write_number(writer, expression->constant);
    write_int(writer, expression->number);
    write_text(writer, expression->function);
    write_text(writer, expression->name);
    int *code = ARENA_NEW(writer->out->arena, int);
    *code = MN_BLOB_FIRST_EXPRESSION + writer->expression_count++;
    map_put(writer->out->arena, &writer->codes, expression, code);
}

static void write_statements(Writer *writer, MnStmtList statements) {
    write_int(writer, statements.count);
    LIST_FOR (statement, statements) {
        write_number(writer, statement->kind);
        write_int(writer, statement->line);
        write_expression(writer, statement->condition);
        write_int(writer, statement->variable);
        write_int(writer, statement->array);
        write_int(writer, statement->counter);
        write_number(writer, statement->type);
        write_expression(writer, statement->value);
        write_expression(writer, statement->address);
        write_expression(writer, statement->index);
        write_expression(writer, statement->count);
        write_text(writer, statement->name);
        write_statements(writer, statement->body);
    }
}

static void write_types(Writer *writer, const IrTypeKind *types, int count) {
    write_int(writer, count);
    for (int i = 0; i < count; i++)
        write_number(writer, types[i]);
}

static void write_kernel(Writer *writer, const MnKernel *kernel) {
    write_text(writer, kernel->file);
    write_int(writer, kernel->line);
    write_types(writer, kernel->parameters.items, kernel->parameters.count);
    write_int(writer, kernel->counts.count);
    LIST_FOR (count, kernel->counts)
        write_expression(writer, count);
    write_int(writer, kernel->counter_count);
    write_types(writer, kernel->variables.items, kernel->variables.count);
    write_int(writer, kernel->arrays.count);
    LIST_FOR (array, kernel->arrays) {
        write_number(writer, array.type);
        write_expression(writer, array.length);
    }
    write_int(writer, kernel->reductions.count);
    LIST_FOR (reduction, kernel->reductions) {
        write_number(writer, reduction.operation);
        write_number(writer, reduction.type);
        write_number(writer, reduction.is_array);
        write_int(writer, reduction.source);
        write_expression(writer, reduction.target);
    }
    write_int(writer, kernel->aparts.count);
    LIST_FOR (apart, kernel->aparts) {
        write_expression(writer, apart.stored);
        write_expression(writer, apart.loaded);
        write_text(writer, apart.stored_name);
        write_text(writer, apart.loaded_name);
    }
    write_statements(writer, kernel->body);
    write_number(writer, kernel->anneals);
    write_number(writer, kernel->contracts_fma);
}

void mn_blob_write(MnKernelList kernels, Buffer *out) {
    Writer writer = {.out = out};
    write_number(&writer, MN_BLOB_VERSION);
    write_int(&writer, kernels.count);
    LIST_FOR (kernel, kernels)
        write_kernel(&(Writer){.out = out}, kernel);
}
