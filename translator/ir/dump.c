#include "translator/ir/dump.h"

static const char *const statement_names[] = {
    [IR_ASSIGN] = "set",    [IR_CALL] = "call",       [IR_IF] = "if",           [IR_REPEAT] = "while",
    [IR_BLOCK] = "block",   [IR_GOTO] = "goto",       [IR_LABEL] = "label",     [IR_RETURN] = "return",
    [IR_ATOMIC] = "atomic", [IR_LOOP] = "loop",       [IR_LAUNCH] = "launch",   [IR_COMBINE] = "combine",
    [IR_COUNT] = "count",   [IR_BARRIER] = "barrier", [IR_RESERVE] = "reserve", [IR_CACHE] = "cache",
    [IR_FOR] = "for"};

static const char *head_of(const IrExpr *expression) {
    switch (expression->kind) {
    case IR_FIELD:
        return expression->field->name;
    case IR_ELEMENT:
        return "element";
    case IR_DEREFERENCE:
        return "at";
    case IR_OFFSET:
        return "offset";
    case IR_CONVERT:
        return expression->type->name;
    case IR_MATH:
    case IR_BUILTIN:
        return expression->name;
    default:
        return ir_operator_symbol(expression->kind);
    }
}

static void dump_expression(Buffer *out, const IrExpr *expression) {
    if (!expression)
        return;
    if (expression->kind == IR_VARIABLE) {
        buffer_printf(out, " %s.%d", expression->variable->name, expression->variable->id);
    } else if (expression->kind != IR_CONSTANT) {
        buffer_printf(out, " (%s", head_of(expression));
        for (int i = 0; i < expression->operand_count; i++)
            dump_expression(out, expression->operands[i]);
        buffer_putc(out, ')');
    } else if (ir_is_float(expression->type)) {
        buffer_printf(out, " %#.17Lg", expression->real);
    } else {
        buffer_printf(out, " %lld", (long long)expression->integer);
    }
}

static void dump_variable(Buffer *out, const IrVar *variable) {
    buffer_printf(out, " %s.%d:%s%s", variable->name, variable->id, variable->space == SPACE_LOCAL ? "local " : "",
                  variable->type->name);
    dump_expression(out, variable->length);
}

static void dump_reductions(Buffer *out, IrReductionList reductions) {
    LIST_FOR (reduction, reductions) {
        buffer_printf(out, " [reduction %s", reduction_name(reduction->operation));
        dump_variable(out, reduction->accumulator);
        dump_expression(out, reduction->target);
        buffer_putc(out, ']');
    }
}

static void dump_loop(Buffer *out, const IrLoop *loop) {
    unsigned levels = loop->levels ? loop->levels : loop->requested_levels;
    buffer_printf(out, "%s%s%s", levels & LEVEL_GANG ? " gang" : "", levels & LEVEL_WORKER ? " worker" : "",
                  levels & LEVEL_VECTOR ? " vector" : "");
    LIST_FOR (dimension, loop->dimensions) {
        buffer_printf(out, " [%s.%d from", dimension->index->name, dimension->index->id);
        dump_expression(out, dimension->first);
        buffer_puts(out, " by");
        dump_expression(out, dimension->step);
        buffer_puts(out, " times");
        dump_expression(out, dimension->count);
        if (dimension->tile)
            buffer_printf(out, " tile %lld", (long long)dimension->tile);
        buffer_putc(out, ']');
    }
    dump_reductions(out, loop->reductions);
}

static void dump_block(Buffer *out, const IrBlock *block, int depth) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables) {
        buffer_printf(out, "%*svariable", 2 * depth, "");
        dump_variable(out, variable);
        buffer_putc(out, '\n');
    }
    LIST_FOR (statement, block->statements) {
        buffer_printf(out, "%*s%s", 2 * depth, "", statement_names[statement->kind]);
        if (statement->callee || statement->builtin)
            buffer_printf(out, " %s", statement->callee ? statement->callee->name : statement->builtin);
        if (statement->label)
            buffer_printf(out, " %d", statement->label->id);
        dump_expression(out, statement->target);
        dump_expression(out, statement->value);
        LIST_FOR (argument, statement->arguments)
            dump_expression(out, argument);
        if (statement->kind == IR_LOOP || statement->kind == IR_FOR)
            dump_loop(out, statement->loop);
        buffer_putc(out, '\n');
        dump_block(out, statement->body, depth + 1);
        if (statement->other)
            buffer_printf(out, "%*s%s\n", 2 * depth, "", statement->kind == IR_IF ? "else" : "then");
        dump_block(out, statement->other, depth + 1);
    }
}

static void dump_function(Buffer *out, const IrFunction *function) {
    buffer_printf(out, "%s %s", function->kernel ? "kernel" : "routine", function->name);
    LIST_FOR (parameter, function->parameters)
        dump_variable(out, parameter);
    buffer_putc(out, '\n');
    dump_block(out, function->body, 1);
}

void ir_dump(const IrModule *module, Buffer *out) {
    LIST_FOR (region, module->regions) {
        buffer_printf(out, "region at line %d", region->loc.line);
        dump_reductions(out, region->reductions);
        buffer_putc(out, '\n');
        dump_block(out, region->body, 1);
    }
    LIST_FOR (routine, module->routines)
        dump_function(out, routine);
    LIST_FOR (kernel, module->kernels)
        dump_function(out, kernel);
}
