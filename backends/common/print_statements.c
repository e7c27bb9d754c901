/* Variables are declared without initialisers, since C++ lets no goto pass one. Their names are unique, so a nested
 * block needs no braces. */
#include "backends/common/printer.h"

#include <string.h>

enum { LAUNCH_SHAPE_ARGUMENTS = 3 };

static void print_contents(Printer *printer, const IrBlock *block);

void print_line_marker(Printer *printer, Location loc) {
    loc = loc.file ? loc : printer->marked_line;
    if (!printer->has_line_markers || !loc.file)
        return;
    printer->marked_line = loc;
    print(printer, "#line %d ", loc.line);
    buffer_put_literal(&printer->code, loc.file, strlen(loc.file));
    print(printer, "\n");
}

static void print_anchor(Printer *printer, const IrExpr *pointer) {
    if (pointer->kind == IR_VARIABLE) {
        print(printer, "%s.anchor", variable_name(printer, pointer->variable));
    } else if (pointer->kind == IR_SELECT) {
        print(printer, "((");
        print_value(printer, pointer->operands[0]);
        print(printer, ") ? ");
        print_anchor(printer, pointer->operands[1]);
        print(printer, " : ");
        print_anchor(printer, pointer->operands[2]);
        print(printer, ")");
    } else if (pointer->operand_count) {
        print_anchor(printer, pointer->operands[0]);
    } else {
        print(printer, "0");
    }
}

static void print_assignment(Printer *printer, const IrStmt *assignment) {
    if (printer->is_launcher && assignment->target->type->kind == IR_POINTER) {
        print(printer, "%s = (AcccPointer){(void *)(", variable_name(printer, assignment->target->variable));
        print_value(printer, assignment->value);
        print(printer, "), ");
        print_anchor(printer, assignment->value);
        print(printer, "}");
        return;
    }
    print_stored(printer, assignment->target);
    print(printer, " = ");
    print_stored(printer, assignment->value);
}

static void print_call(Printer *printer, const IrStmt *call) {
    print_line(printer, "%s", "");
    if (call->target) {
        print_stored(printer, call->target);
        print(printer, " = ");
    }
    print(printer, "%s(", call->callee ? function_name(printer, call->callee) : call->builtin);
    LIST_FOR (argument, call->arguments) {
        print(printer, "%s", argument_index ? ", " : "");
        print_stored(printer, argument);
    }
    print(printer, ");\n");
}

static bool is_empty(const IrBlock *block) {
    return !block || !block->statements.count;
}

static void print_if(Printer *printer, const IrStmt *statement) {
    print(printer, "if (");
    print_value(printer, statement->value);
    print(printer, ") {\n");
    print_block(printer, statement->body);
    const IrBlock *other = statement->other;
    if (!is_empty(other) && other->statements.count == 1 && !other->variables.count &&
        other->statements.items[0]->kind == IR_IF) {
        print_line(printer, "} else ");
        print_if(printer, other->statements.items[0]);
        return;
    }
    if (!is_empty(other)) {
        print_line(printer, "} else {\n");
        print_block(printer, other);
    }
    print_line(printer, "}\n");
}

static const IrLabel *label_at(const IrBlock *block, int index) {
    bool exists = index >= 0 && index < block->statements.count;
    return exists && block->statements.items[index]->kind == IR_LABEL ? block->statements.items[index]->label : NULL;
}

static void print_loop_body(Printer *printer, const IrBlock *body, const IrBlock *then, const IrLabel *after) {
    const IrLabel *outer_break = printer->break_label, *outer_continue = printer->continue_label;
    printer->break_label = after;
    printer->continue_label = is_empty(then) ? label_at(body, body->statements.count - 1) : NULL;
    print(printer, ") {\n");
    print_block(printer, body);
    if (then)
        print_block(printer, then);
    print_line(printer, "}\n");
    printer->break_label = outer_break;
    printer->continue_label = outer_continue;
}

static void print_repeat(Printer *printer, const IrStmt *repeat, const IrLabel *after) {
    const IrBlock *step = repeat->other;
    bool fits_in_header =
        step && !step->variables.count && step->statements.count == 1 && step->statements.items[0]->kind == IR_ASSIGN;
    print_line(printer, "%s", fits_in_header ? "for (; " : "while (");
    print_value(printer, repeat->value);
    if (fits_in_header) {
        print(printer, "; ");
        print_assignment(printer, step->statements.items[0]);
    }
    print_loop_body(printer, repeat->body, fits_in_header ? NULL : step, after);
}

static void print_loop_pragma(Printer *printer, const IrStmt *count) {
    const Dialect *dialect = printer->dialect;
    if (count->runs_once && dialect->no_unroll_pragma)
        print(printer, "%s\n", dialect->no_unroll_pragma);
    if (count->unrolls && dialect->unroll_pragma)
        print(printer, "%s\n", dialect->unroll_pragma);
    if (!count->loop || !dialect->simd_pragma)
        return;
    print(printer, "%s", dialect->simd_pragma);
    if (dialect->simd_names_reductions)
        LIST_FOR (reduction, count->loop->reductions)
            print(printer, " reduction(%s:%s)", reduction_name(reduction->operation),
                  variable_name(printer, reduction->accumulator));
    print(printer, "\n");
}

static void print_count(Printer *printer, const IrStmt *count) {
    const char *counter = variable_name(printer, count->target->variable);
    print_loop_pragma(printer, count);
    print_line(printer, "for (%s = ", counter);
    print_value(printer, count->arguments.items[0]);
    print(printer, "; %s < ", counter);
    print_compared(printer, count->arguments.items[1]);
    print(printer, "; %s += ", counter);
    print_value(printer, count->arguments.items[2]);
    print_loop_body(printer, count->body, NULL, NULL);
}

static int *keyword_jumps_to(Printer *printer, const IrLabel *label) {
    int *count = map_get(&printer->keyword_jumps, label);
    if (!count) {
        count = ARENA_NEW(printer->arena, int);
        map_put(printer->arena, &printer->keyword_jumps, label, count);
    }
    return count;
}

static void print_goto(Printer *printer, const IrLabel *label) {
    if (label != printer->break_label && label != printer->continue_label) {
        print_line(printer, "goto label_%d;\n", label->id);
        return;
    }
    print_line(printer, "%s;\n", label == printer->break_label ? "break" : "continue");
    ++*keyword_jumps_to(printer, label);
}

static void print_launch(Printer *printer, const IrStmt *launch) {
    print_line(printer, "accc_launch(run, %d", launch->callee->kernel->index);
    LIST_FOR (argument, launch->arguments) {
        print(printer, ", %s", argument_index == LAUNCH_SHAPE_ARGUMENTS ? "(void *const[]){" : "");
        if (argument_index < LAUNCH_SHAPE_ARGUMENTS)
            print_value(printer, argument);
        else
            print(printer, "&%s", variable_name(printer, argument->variable));
    }
    print(printer, "});\n");
}

static void print_ending_in(Printer *printer, const IrExpr *value, const char *end) {
    print_stored(printer, value);
    print(printer, "%s\n", end);
}

static void print_nested_block(Printer *printer, const IrBlock *block) {
    bool needs_braces = false;
    LIST_FOR (variable, block->variables)
        needs_braces |= variable->length != NULL;
    if (!needs_braces) {
        print_contents(printer, block);
        return;
    }
    print_line(printer, "{\n");
    print_block(printer, block);
    print_line(printer, "}\n");
}

static void print_statement(Printer *printer, const IrStmt *statement, const IrLabel *after) {
    switch (statement->kind) {
    case IR_ASSIGN:
        print_line(printer, "%s", "");
        print_assignment(printer, statement);
        print(printer, ";\n");
        break;
    case IR_CALL:
        print_call(printer, statement);
        break;
    case IR_IF:
        print_line(printer, "%s", "");
        print_if(printer, statement);
        break;
    case IR_REPEAT:
        print_repeat(printer, statement, after);
        break;
    case IR_COUNT:
        print_count(printer, statement);
        break;
    case IR_GOTO:
        print_goto(printer, statement->label);
        break;
    case IR_LABEL:
        if (*keyword_jumps_to(printer, statement->label) < statement->label->jump_count)
            print_line(printer, "label_%d:;\n", statement->label->id);
        break;
    case IR_RETURN:
        print_line(printer, "return ");
        print_ending_in(printer, statement->value, ";");
        break;
    case IR_BARRIER:
        print_line(printer, "%s;\n", printer->dialect->barrier);
        break;
    case IR_LAUNCH:
        print_launch(printer, statement);
        break;
    case IR_RESERVE:
        print_line(printer, "ACCC_RESERVE(%s, ", variable_name(printer, statement->target->variable));
        print_ending_in(printer, statement->value, ");");
        break;
    default:
        print_nested_block(printer, statement->body);
    }
}

static void print_contents(Printer *printer, const IrBlock *block) {
    LIST_FOR (variable, block->variables) {
        print_line(printer, "%s", variable_declaration(printer, variable));
        if (variable->length) {
            print(printer, "[");
            print_value(printer, variable->length);
            print(printer, "]");
        }
        if (variable->alignment)
            print(printer, " ACCC_ALIGNED(%lld)", (long long)variable->alignment);
        print(printer, ";\n");
    }
    LIST_FOR (statement, block->statements) {
        if (statement->kind != IR_BLOCK)
            print_line_marker(printer, statement->loc);
        print_statement(printer, statement, label_at(block, statement_index + 1));
    }
}

void print_block(Printer *printer, const IrBlock *block) {
    printer->depth++;
    print_contents(printer, block);
    printer->depth--;
}
