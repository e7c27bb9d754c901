/* A program as typed C structs in an arena. XcodeML (xml.h) is the exact text form of this tree.
 *
 * The tree stays close to the source. Conversions that C makes implicitly are not nodes, an array keeps its array type
 * wherever it stands, and parentheses are gone. A child that the source leaves out is NULL. */
#ifndef ACCC_XCODEML_TREE_H
#define ACCC_XCODEML_TREE_H

#include "xcodeml/directive.h"
#include "xcodeml/host_flow.h"
#include "xcodeml/support/diagnostics.h"
#include "xcodeml/type.h"

/* No tree is deeper than this, so passes may recurse: the driver gives them the stack for it. */
enum { TREE_DEPTH_LIMIT = 20000, ANY_KIDS = -1 };

/* id, XcodeML tag, number of children. */
#define NODE_KINDS(X)                                                                                             \
    X(INTEGER, "intConstant", 0)   /* `integer`; also characters, enumerators, offsetof and a constant sizeof */  \
    X(REAL, "floatConstant", 0)    /* `real`; with a complex type it is the imaginary part */                     \
    X(STRING, "stringConstant", 0) /* `text`: the bytes of the whole array, terminator included */                \
    X(VAR, "Var", 0)               /* `symbol`: a variable or a function */                                       \
    X(SUBSCRIPT, "arrayRef", 2)    /* array or pointer, index: in that order however it was written */            \
    X(SECTION, "subArrayRef", 3)   /* base, lower, length; only in directives; typed as one element */            \
    X(MEMBER, "memberRef", 1)      /* `member` of a record; p->m is (*p).m; anonymous members are spelt out */    \
    X(DEREFERENCE, "pointerRef", 1)                                                                               \
    X(ADDRESS, "addrOfExpr", 1)                                                                                   \
    X(CALL, "functionCall", ANY_KIDS)       /* function, arguments */                                             \
    X(CAST, "castExpr", 1)                  /* also unary plus */                                                 \
    X(SIZEOF, "sizeOfExpr", 0)              /* of `operand_type`, whose size is variable */                       \
    X(COMPOUND_LITERAL, "compoundValue", 1) /* initialiser */                                                     \
    X(NEGATE, "unaryMinusExpr", 1)                                                                                \
    X(NOT, "logNotExpr", 1)                                                                                       \
    X(COMPLEMENT, "bitNotExpr", 1)                                                                                \
    X(REAL_PART, "gccRealExpr", 1)                                                                                \
    X(IMAGINARY_PART, "gccImagExpr", 1)                                                                           \
    X(PRE_INCREMENT, "preIncrExpr", 1)                                                                            \
    X(PRE_DECREMENT, "preDecrExpr", 1)                                                                            \
    X(POST_INCREMENT, "postIncrExpr", 1)                                                                          \
    X(POST_DECREMENT, "postDecrExpr", 1)                                                                          \
    X(ADD, "plusExpr", 2)                                                                                         \
    X(SUBTRACT, "minusExpr", 2)                                                                                   \
    X(MULTIPLY, "mulExpr", 2)                                                                                     \
    X(DIVIDE, "divExpr", 2)                                                                                       \
    X(REMAINDER, "modExpr", 2)                                                                                    \
    X(SHIFT_LEFT, "LshiftExpr", 2)                                                                                \
    X(SHIFT_RIGHT, "RshiftExpr", 2)                                                                               \
    X(BIT_AND, "bitAndExpr", 2)                                                                                   \
    X(BIT_OR, "bitOrExpr", 2)                                                                                     \
    X(BIT_XOR, "bitXorExpr", 2)                                                                                   \
    X(EQUAL, "logEQExpr", 2)                                                                                      \
    X(NOT_EQUAL, "logNEQExpr", 2)                                                                                 \
    X(LESS, "logLTExpr", 2)                                                                                       \
    X(LESS_EQUAL, "logLEExpr", 2)                                                                                 \
    X(GREATER, "logGTExpr", 2)                                                                                    \
    X(GREATER_EQUAL, "logGEExpr", 2)                                                                              \
    X(AND, "logAndExpr", 2)                                                                                       \
    X(OR, "logOrExpr", 2)                                                                                         \
    X(COMMA, "commaExpr", 2)                                                                                      \
    X(CONDITIONAL, "condExpr", 3) /* the second child is NULL in a ?: b */                                        \
    X(ASSIGN, "assignExpr", 2)                                                                                    \
    X(ADD_ASSIGN, "asgPlusExpr", 2)                                                                               \
    X(SUBTRACT_ASSIGN, "asgMinusExpr", 2)                                                                         \
    X(MULTIPLY_ASSIGN, "asgMulExpr", 2)                                                                           \
    X(DIVIDE_ASSIGN, "asgDivExpr", 2)                                                                             \
    X(REMAINDER_ASSIGN, "asgModExpr", 2)                                                                          \
    X(SHIFT_LEFT_ASSIGN, "asgLshiftExpr", 2)                                                                      \
    X(SHIFT_RIGHT_ASSIGN, "asgRshiftExpr", 2)                                                                     \
    X(BIT_AND_ASSIGN, "asgBitAndExpr", 2)                                                                         \
    X(BIT_OR_ASSIGN, "asgBitOrExpr", 2)                                                                           \
    X(BIT_XOR_ASSIGN, "asgBitXorExpr", 2)                                                                         \
    X(STATEMENT_EXPRESSION, "gccCompoundExpr", 1) /* block */                                                     \
    /* Designated values for an array or a record, applied in order over zeros. Elided braces are restored. */    \
    X(INITIALIZER_LIST, "value", ANY_KIDS)                                                                        \
    X(DESIGNATED, "designatedValue", 1)     /* the initialiser of `member`, or else of element `integer` */       \
    X(BLOCK, "compoundStatement", ANY_KIDS) /* also the empty statement */                                        \
    X(DECLARATION, "varDecl", 1)            /* `symbol`, initialiser; also a typedef of a variable-size type */   \
    X(EXPRESSION_STATEMENT, "exprStatement", 1)                                                                   \
    X(IF, "ifStatement", 3)                                                                                       \
    /* init, condition, step, body. The init is a declaration, an expression statement, or a block of */          \
    /* declarations that stay in scope for the loop. */                                                           \
    X(FOR, "forStatement", 4)                                                                                     \
    X(WHILE, "whileStatement", 2) /* condition, body */                                                           \
    X(DO, "doStatement", 2)       /* body, condition */                                                           \
    X(SWITCH, "switchStatement", 2)                                                                               \
    X(CASE, "caseLabel", 3) /* integer constant, the last of a range or NULL, statement */                        \
    X(DEFAULT, "defaultLabel", 1)                                                                                 \
    X(LABEL, "statementLabel", 1) /* `symbol`, statement */                                                       \
    X(GOTO, "gotoStatement", 0)   /* `symbol` */                                                                  \
    X(BREAK, "breakStatement", 0)                                                                                 \
    X(CONTINUE, "continueStatement", 0)                                                                           \
    X(RETURN, "returnStatement", 1)                                                                               \
    X(DIRECTIVE, "ACCPragma", 1)                /* `directive`, and the statement that it governs, if any */      \
    X(FUNCTION, "functionDefinition", ANY_KIDS) /* `symbol`; a declaration per parameter, then the body */        \
    /* An expression, statement or declaration that may touch anything. `text` says why it was not understood, */ \
    /* worded as the error to give if a region needs it, and `loc` is the place of that error. */                 \
    X(OPAQUE, "text", 0)

#define AS_ENUM(id, tag, kids) NODE_##id,
typedef enum NodeKind { NODE_KINDS(AS_ENUM) NODE_KIND_COUNT } NodeKind;
#undef AS_ENUM

typedef enum SymbolKind { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_TYPEDEF, SYMBOL_LABEL } SymbolKind;

typedef enum Storage {
    STORAGE_AUTOMATIC,
    STORAGE_PARAMETER,
    STORAGE_STATIC,   /* No linkage, or internal linkage. */
    STORAGE_EXTERNAL, /* External linkage, whether or not this file defines it. */
} Storage;

/* One per entity, however often it is declared. */
typedef struct Symbol {
    SymbolKind kind;
    Storage storage;
    const char *name;
    /* In Fortran, the text by which host code and messages name it; NULL where `name` serves. */
    const char *spelling;
    /* Fortran conditions, separated by ';', that must hold in turn before `spelling` is evaluated; or NULL. */
    const char *guard;
    /* As Fortran declares it: "real(8)" or "type(cell)", and the shape, which a flat array's type does not show. */
    const char *type_spelling;
    int rank;
    const char *lower_bounds; /* Such as "0,1", with 1 for one that is not constant. NULL if all are 1. */
    bool is_assumed_size;
    const char *assembler_name; /* From __asm__("name"), or NULL. */
    const Type *type;           /* The composite of all its declarations. */
    const Type *written_type;   /* The array type of a parameter that was written as an array, else NULL. */
    Location loc;
    bool is_file_scope; /* Also when a block declares it extern. */
    bool is_register, is_thread_local;
    /* A constant that the host computes from `spelling` at each directive, such as a bound of a Fortran array. */
    bool is_host_value;
    bool is_stride; /* Such a constant: the distance between the elements of one dimension. */
    /* What may share a Fortran variable's memory: pointers; pointers and targets; or any variable, of any type. */
    bool is_target, is_alias, is_overlaid;
    bool is_builtin;  /* A function that the host compiler or a system header declares. */
    bool is_weak;     /* The link may put another definition in its place. */
    bool is_defined;  /* This file defines it. */
    Node *definition; /* The function, or the declaration that has the initialiser; else NULL. */
} Symbol;

typedef LIST(Node *) NodeList;
typedef LIST(Symbol *) SymbolList;

struct Node {
    NodeKind kind;
    Location loc;
    /* Its bytes in the unit's text, widened to whole macro calls. They are exact for a directive, the statement that it
     * governs and a function. A directive's range runs to the end of that statement. */
    size_t begin, end;
    bool has_exact_range; /* Those bytes spell this node and nothing else. */
    const Type *type;     /* Of an expression or an initialiser list. */
    Node **kids;
    int kid_count;
    Symbol *symbol;
    const Member *member;
    Directive *directive;
    InsertionPoints *insertion_points; /* Of a Fortran function that is in the text, else NULL. */
    const Type *operand_type;
    uint64_t integer; /* Sign-extended if the type is signed. */
    long double real;
    const char *text;
    size_t text_length;
    /* For every expression in a directive: its source text with macros expanded, which the host code can evaluate at
     * the place of the directive. For an expression in or around a section it serves messages only. */
    const char *spelling;
};

/* A Fortran program unit's function has only its directives. Another, with this after its name, may have the statements
 * around them: those about numbers alone in full, and the rest and the directives as opaque nodes with their ranges. */
#define SCALAR_CODE_SUFFIX "_scalar_code"

typedef enum Language { LANGUAGE_C, LANGUAGE_FORTRAN } Language;

/* One source file. */
typedef struct Unit {
    Arena *arena;
    Diagnostics *diagnostics;
    Language language;
    const char *path;
    const char *id; /* 16 hexadecimal digits that depend on all of the input, for names that must differ by file. */
    /* What the host compiler is to compile once the directives are translated: includes are inlined under line markers
     * and macros are not expanded. Every directive stands in it as a pragma line. */
    const char *text;
    size_t text_length;
    /* In C, "gcc" or "clang": the kind of compiler that made the text and can read it. In Fortran, "free" or "fixed".
     */
    const char *text_flavor;
    NodeList declarations; /* At file scope, in order: declarations, functions, directives, opaque nodes. */
    int directive_count;
    FlowFunctionList host_flow; /* Empty if it has no directive or no text. */
} Unit;

/* Returns a node whose children are all NULL. `kid_count` must be the kind's own unless that is ANY_KIDS. */
Node *node_new(Arena *arena, NodeKind kind, Location loc, int kid_count);
const char *node_tag(NodeKind kind);
int node_kid_count(NodeKind kind);

/* The operator that a compound assignment applies (NODE_ADD for += and ++), or NODE_KIND_COUNT for other kinds. */
NodeKind node_applied_operator(NodeKind kind);
/* True for assignments of all kinds, increments and decrements: those that store to their first child. */
bool node_stores(NodeKind kind);

/* Calls `visit` on the node and, where that returns true, on everything under it, in source order. The operands of
 * directives and the variable lengths of declared types, casts and sizeof count as being under their node. */
void node_walk(const Node *node, bool (*visit)(const Node *node, void *state), void *state);

/* Whether two expressions are written alike and name the same things. */
bool node_equal(const Node *a, const Node *b);

/* The value of an integer constant expression, wrapped to its type. Returns false for anything else. */
bool node_constant_integer(const Node *node, int64_t *value);

#endif
