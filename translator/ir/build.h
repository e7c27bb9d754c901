/* Makes expressions, folding constants as it goes, and appends statements to a block. */
#ifndef ACCC_TRANSLATOR_IR_BUILD_H
#define ACCC_TRANSLATOR_IR_BUILD_H

#include "translator/ir/ir.h"

/* Small, and passed by value: a builder for a nested block is a changed copy. */
typedef struct IrBuilder {
    IrModule *module;
    IrBlock *block;
    Location loc;
} IrBuilder;

IrExpr *ir_integer(IrBuilder b, const IrType *type, int64_t value);
IrExpr *ir_i32(IrBuilder b, int64_t value);
IrExpr *ir_i64(IrBuilder b, int64_t value);
IrExpr *ir_real(IrBuilder b, const IrType *type, long double value);
/* A whole number as a constant of any scalar type. */
IrExpr *ir_number(IrBuilder b, const IrType *type, int64_t value);
IrExpr *ir_variable(IrBuilder b, IrVar *variable);
IrExpr *ir_field(IrBuilder b, IrExpr *record, const IrField *field);
IrExpr *ir_element(IrBuilder b, IrExpr *array, IrExpr *index);
IrExpr *ir_dereference(IrBuilder b, IrExpr *pointer);
IrExpr *ir_address(IrBuilder b, IrExpr *place);
IrExpr *ir_offset(IrBuilder b, IrExpr *pointer, IrExpr *index);
IrExpr *ir_subscript(IrBuilder b, IrExpr *pointer, IrExpr *index);
/* The pointer, moved by some bytes and made to point to `pointee`. */
IrExpr *ir_offset_bytes(IrBuilder b, IrExpr *pointer, IrExpr *bytes, const IrType *pointee);
IrExpr *ir_convert(IrBuilder b, const IrType *type, IrExpr *value);
IrExpr *ir_select(IrBuilder b, IrExpr *condition, IrExpr *if_true, IrExpr *if_false);
IrExpr *ir_unary(IrBuilder b, IrExprKind kind, IrExpr *operand);
IrExpr *ir_binary(IrBuilder b, IrExprKind kind, IrExpr *left, IrExpr *right);
/* The same with a whole number of the left operand's type on the right. */
IrExpr *ir_binary_number(IrBuilder b, IrExprKind kind, IrExpr *left, int64_t right);
IrExpr *ir_min(IrBuilder b, IrExpr *left, IrExpr *right);
IrExpr *ir_max(IrBuilder b, IrExpr *left, IrExpr *right);
IrExpr *ir_divide_up(IrBuilder b, IrExpr *dividend, IrExpr *divisor);
/* || and && of truth values. They fold if either side is a constant, which can spare a version of a kernel. */
IrExpr *ir_either(IrBuilder b, IrExpr *left, IrExpr *right);
IrExpr *ir_both(IrBuilder b, IrExpr *left, IrExpr *right);
/* An IR_MATH or IR_BUILTIN. The operands end at the first NULL. */
IrExpr *ir_function(IrBuilder b, IrExprKind kind, const char *name, const IrType *type,
                    IrExpr *const operands[IR_MAX_OPERANDS]);
IrExpr *ir_math(IrBuilder b, const char *name, IrExpr *first, IrExpr *second_or_null);
/* The bits of a float, integer or pointer as an unsigned integer of its size, and back. */
IrExpr *ir_to_bits(IrBuilder b, IrExpr *value);
IrExpr *ir_from_bits(IrBuilder b, const IrType *type, IrExpr *bits);
/* A copy of `expression` with other operands. */
IrExpr *ir_rebuild(IrBuilder b, const IrExpr *expression, IrExpr *const *operands);
/* The same, but an integer divisor of 0 counts as 1: for a value that is computed where the program might not. */
IrExpr *ir_rebuild_with_safe_divisor(IrBuilder b, const IrExpr *expression, IrExpr *const *operands);

/* What is left when the conversions around a value are taken off. */
IrExpr *ir_unconverted(IrExpr *value);

bool ir_is_constant(const IrExpr *expression, int64_t value);
bool ir_is_place(const IrExpr *expression);
bool ir_is_variable(const IrExpr *expression, const IrVar *variable);
bool ir_same_expression(const IrExpr *a, const IrExpr *b);

/* A variable that no block declares yet. */
IrVar *ir_new_variable(IrBuilder b, const char *name, const IrType *type, IrSource source);
IrLabel *ir_new_label(IrBuilder b);
/* A builder for a new block that is not yet part of anything. */
IrBuilder ir_detached(IrBuilder b);
IrBuilder ir_within(IrBuilder b, IrBlock *block);
/* Takes the statements out of the builder's block, so that a pass can put back what it makes of them. */
IrBlock ir_take_statements(IrBuilder b);

void ir_declare(IrBuilder b, IrVar *variable);
IrExpr *ir_local(IrBuilder b, const char *name, const IrType *type);
/* One that all threads of a gang share. */
IrExpr *ir_gang_variable(IrBuilder b, const char *name, const IrType *type);
/* A new variable that holds the value as it is now. */
IrExpr *ir_temporary(IrBuilder b, const char *name, IrExpr *value);
/* The same, unless the value cannot change anyway. */
IrExpr *ir_snapshot(IrBuilder b, const char *name, IrExpr *value);

void ir_append(IrBuilder b, IrStmt *statement);
void ir_append_all(IrBuilder b, const IrBlock *statements);
/* The same, and declares its variables. */
void ir_merge_block(IrBuilder b, const IrBlock *block);
/* The same, before the statements that are there. */
void ir_prepend(IrBuilder b, const IrBlock *block);
IrStmt *ir_last_statement(IrBuilder b);
IrStmt *ir_emit(IrBuilder b, IrStmtKind kind);
/* Converts the value to the target's type. */
void ir_assign(IrBuilder b, IrExpr *target, IrExpr *value);
void ir_barrier(IrBuilder b, IrTeam team);
void ir_combine(IrBuilder b, IrExpr *total, ReductionOperator operation, IrExpr *value, IrTeam team, IrTeam body_team);
void ir_goto(IrBuilder b, IrLabel *label);
/* Places a label that nothing can jump to later, if anything has jumped to it. */
void ir_place_label_if_used(IrBuilder b, IrLabel *label);
/* Calls a builtin that has effects. The arguments end at the first NULL. Returns its result, if `result` is not NULL.
 */
IrExpr *ir_call_builtin(IrBuilder b, const char *name, const IrType *result, IrExpr *const arguments[IR_MAX_OPERANDS]);

/* Declares its old value and, if it stores, its new value, which the caller computes in its body. */
IrStmt *ir_emit_atomic(IrBuilder b, IrExpr *target, const IrType *type, bool stores);
void ir_add_reduction(IrBuilder b, IrReductionList *reductions, IrReduction reduction);
/* Adds a dimension that counts from 0. `body` builds the loop's body. Returns the index. */
IrExpr *ir_add_dimension(IrBuilder body, IrLoop *loop, const char *name, IrExpr *count);
/* A function with an empty body, added to the module's kernels. */
IrFunction *ir_new_kernel(IrBuilder b);
/* Its place among the module's kernels, which is part of its name. */
void ir_number_kernel(Arena *arena, IrFunction *kernel, int index);

/* Each appends a statement and returns a builder for its body. */
IrBuilder ir_open_block(IrBuilder b);
IrBuilder ir_open_if(IrBuilder b, IrExpr *condition);
/* Of the statement that was appended last. */
IrBuilder ir_open_other(IrBuilder b);
IrBuilder ir_open_repeat(IrBuilder b, IrExpr *condition);
IrBuilder ir_open_loop(IrBuilder b, IrLoop *loop);
/* A sequential loop in which *index runs from 0 to below `count`. */
IrBuilder ir_open_range(IrBuilder b, IrExpr *count, IrExpr **index);

#endif
