/* Fortran as it was written. Names are in lower case. Nothing here knows what a name means: a(i) is an application,
 * until semantics/ finds out what `a` is and fills in the rest. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_SYNTAX_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_SYNTAX_H

#include "frontend/directives/grammar.h"
#include "frontend/fortran/syntax/lines/logical_line.h"
#include "xcodeml/xmp_directive.h"

/* Constructs and parentheses nest this deep at most, and an expression is this high at most, counting its operators. */
enum { FORTRAN_NESTING_LIMIT = 2000, FORTRAN_HEIGHT_LIMIT = TREE_DEPTH_LIMIT / 4 };

typedef struct FExpr FExpr;
typedef struct FStmt FStmt;
typedef struct FProgramUnit FProgramUnit;
typedef LIST(FExpr *) FExprList;
typedef LIST(FStmt *) FStmtList;

typedef enum FBaseType {
    F_NO_TYPE,
    F_INTEGER,
    F_REAL,
    F_COMPLEX,
    F_LOGICAL,
    F_CHARACTER,
    F_DERIVED,
    F_POLYMORPHIC
} FBaseType;

typedef struct FTypeSpec {
    FBaseType base;
    bool is_double;   /* double precision, double complex */
    FExpr *kind;      /* Or NULL. That of complex*16 is 8. */
    FExpr *length;    /* Of a character; may be an asterisk or an empty range. */
    const char *name; /* Of a derived type; "*" for class(*) and type(*). */
} FTypeSpec;

typedef enum FExprKind {
    FX_LITERAL,      /* `text`: digits, a BOZ with its letter, "true", "false" or a string's value; `type_spec` */
    FX_COMPLEX,      /* (operands[0], operands[1]) */
    FX_NAME,         /* `text` */
    FX_COMPONENT,    /* operands[0] % `text` */
    FX_APPLY,        /* operands[0] ( arguments ) */
    FX_RANGE,        /* operands[0] : operands[1] : operands[2], each of which may be NULL */
    FX_ASTERISK,     /* In a shape, a length or a directive. */
    FX_ANY_RANK,     /* .. */
    FX_UNARY,        /* `text` operands[0]. Operators are spelt "+", "**", "//", "==", "/=", ".and.", ".cross." */
    FX_BINARY,       /* operands[0] `text` operands[1] */
    FX_PARENTHESES,  /* ( operands[0] ) */
    FX_ARRAY,        /* [ `type_spec` :: arguments ] */
    FX_IMPLIED_DO,   /* ( arguments, operands[0] = the range operands[1] ) */
    FX_COMMON_BLOCK, /* / `text` /, as a whole operand of a directive. */
    /* What semantics/ turns an application, a name or an overloaded operator into: */
    FX_SUBSCRIPTS, /* operands[0] ( arguments ): an element or a section */
    FX_SUBSTRING,  /* operands[0] ( arguments[0] ) */
    FX_CALL,       /* `entity`, the specific procedure; an argument per dummy, in order, NULL where it is absent */
    FX_INTRINSIC,  /* `text`, the generic name; arguments in the standard's order, NULL where absent */
    FX_STRUCTURE,  /* An argument per component, in order, defaults filled in. */
    FX_CONSTANT,   /* `value`: whatever could be folded */
} FExprKind;

struct FExpr {
    FExprKind kind;
    Location loc;
    const char *text;
    size_t text_length;
    const char *keyword; /* Of an argument. */
    /* Its source text on one line, as host code can repeat it. NULL if that is longer than a thousand bytes, unless it
     * is a whole condition, or a whole operand of a directive. */
    const char *spelling;
    int begin, end; /* In its logical line. */
    int height;     /* Of its tree as it was written. */
    FExpr *operands[3];
    FExprList arguments;
    FTypeSpec type_spec;
    /* Set by semantics/. */
    const struct FType *type;
    int rank;
    struct FEntity *entity; /* Of a name, a component or a call. */
    const struct FValue *value;
};

/* id, spelling */
/* clang-format off */
#define F_ATTRIBUTES(X) \
    X(ALLOCATABLE, "allocatable") X(POINTER, "pointer") X(TARGET, "target") X(PARAMETER, "parameter") \
    X(SAVE, "save") X(OPTIONAL, "optional") X(VALUE, "value") X(CONTIGUOUS, "contiguous") \
    X(VOLATILE, "volatile") X(INTENT_IN, "intent(in)") X(INTENT_OUT, "intent(out)") X(EXTERNAL, "external") \
    X(INTRINSIC, "intrinsic") X(PUBLIC, "public") X(PRIVATE, "private") X(PROTECTED, "protected") \
    X(BIND, "bind") X(COARRAY, "codimension") X(PURE, "pure") X(ELEMENTAL, "elemental") \
    X(RECURSIVE, "recursive") X(ABSTRACT, "abstract") X(SEQUENCE, "sequence") X(NOPASS, "nopass") \
    X(NON_OVERRIDABLE, "non_overridable") X(IMPURE, "impure") X(SEPARATE, "module")
/* clang-format on */

#define AS_ENUM(id, spelling) F_##id,
typedef enum FAttribute { F_ATTRIBUTES(AS_ENUM) F_ATTRIBUTE_COUNT } FAttribute;
#undef AS_ENUM
#define F_BIT(attribute) (1U << (attribute))

/* One name of a declaration, with the statement's attributes and dimension folded in. In a use statement, `name` is the
 * local name and `other_name` the module's; an operator is named "operator(+)", and assignment "assignment(=)". */
typedef struct FDeclarator {
    Location loc;
    int begin, end; /* In its logical line. Only a declaration's have an end. */
    const char *name;
    const char *other_name;   /* Also a common block, a binding label, or a procedure's interface. */
    const char *passed_dummy; /* pass(x) */
    bool is_entry_dummy;
    FTypeSpec type_spec;
    unsigned attributes;
    FExprList shape; /* A bound, a range or an asterisk per dimension. */
    FExpr *initializer;
} FDeclarator;

typedef LIST(FDeclarator *) FDeclaratorList;

typedef enum FStmtKind {
    /* Type declarations, attribute statements, dimension, parameter and procedure: `declarators`. With none,
     * `attributes` is the default of the scope (private, public, save, sequence). */
    FS_DECLARATION,
    FS_USE, /* `name`, `declarators`, `is_only` */
    FS_IMPORT,
    FS_IMPLICIT,    /* a declarator per letter; none for implicit none */
    FS_COMMON,      /* `declarators` */
    FS_EQUIVALENCE, /* `expressions`: one group */
    FS_DATA,        /* `expressions`: the objects; `values`, where r*v is an FX_BINARY */
    FS_TYPE,        /* `name`, `parent_name`, `attributes`; `body`: components, then bindings */
    FS_BINDING,     /* `declarators`: binding name, and the procedure as other_name. With `name`, the members of that
                       generic. */
    FS_INTERFACE,   /* `name` or NULL; `units`: the bodies; `declarators`: module procedures */
    FS_ENUM,        /* `declarators` */
    FS_ASSIGN,      /* expressions[0] = expressions[1]; also a statement function's definition */
    FS_POINTER_ASSIGN,
    FS_NULLIFY,    /* `expressions` */
    FS_CALL,       /* expressions[0]: a name, a component or an application */
    FS_IF,         /* `branches`, each with one condition or none; also the one-line form */
    FS_SELECT,     /* expressions[0]; `branches` with their values and ranges, none for the default */
    FS_WHERE,      /* `branches`, each with one mask or none; also the one-line form */
    FS_DO,         /* `controls`: one, or none for an endless loop; `body` */
    FS_DO_WHILE,   /* expressions[0]; `body` */
    FS_CONCURRENT, /* `controls`, a mask in `expressions` or none; `declarators` for local; `body` */
    FS_FORALL,     /* the same */
    FS_BLOCK,      /* `body` */
    FS_ASSOCIATE,  /* `declarators` with the selectors as initialisers; `body` */
    FS_EXIT,       /* `name` or NULL */
    FS_CYCLE,
    FS_GOTO,          /* `labels`; with expressions[0] a computed one */
    FS_ARITHMETIC_IF, /* expressions[0], three `labels` */
    FS_CONTINUE,      /* Also a labelled end statement. */
    FS_RETURN,
    FS_STOP,     /* `expressions`: the code, if any; also error stop */
    FS_PRINT,    /* print *, or write(*,*): `expressions` */
    FS_ALLOCATE, /* `expressions`: the objects; `values`: the options, with their keywords */
    FS_DEALLOCATE,
    FS_DIRECTIVE, /* `directive`; `body` is what it governs, and end directives are gone */
    /* Any other. `name` says what it is ("a write statement") or why it was not understood. A construct (select type,
     * critical) has `branches`. `declarators` are the names that it may declare: those in a declaration that was not
     * understood, the dummies of an entry, or the name that select type or rank gives its selector, the initialiser. */
    FS_OTHER,
} FStmtKind;

/* The statements among FS_OTHER that someone must tell from the rest. */
typedef enum FOtherKind { FO_ANY, FO_FORMAT, FO_ENTRY, FO_ALTERNATE_RETURN, FO_COARRAY } FOtherKind;

typedef struct FBranch {
    FExprList tests;
    FTypeSpec guard; /* type is, class is */
    FStmtList body;
    struct FScope *scope; /* In select type and select rank; set by semantics/. */
} FBranch;

/* variable = the range */
typedef struct FControl {
    FExpr *variable, *range;
} FControl;

/* A directive's tokens, for grammar_parse, which lower/ calls once names can be looked up. */
typedef struct FDirective {
    DirectiveKind kind; /* DIRECTIVE_KIND_COUNT unless it is OpenACC's. */
    XmpKind xmp_kind;   /* XMP_KIND_COUNT unless it is XcalableMP's. */
    const DirectiveToken *tokens;
    const struct FTokens *source; /* For fortran_parse_operand. */
    size_t text_end;              /* Where its own lines end, before the newline. */
    size_t end_begin, end_end;    /* The lines of its end directive; both 0 if it has none. */
} FDirective;

struct FStmt {
    FStmtKind kind;
    FOtherKind other_kind;
    Location loc;
    size_t begin, end;  /* Its bytes, from its label (a directive: from the start of its line) to the end of the whole
                           construct. */
    int label;          /* Or 0. */
    int terminal_label; /* Of a do statement, or 0. */
    const char *name, *parent_name;
    const char *construct_name;
    const char *text; /* Of its logical line, after the label; NULL for a directive. */
    unsigned attributes;
    bool is_only;
    FExprList expressions, values;
    FDeclaratorList declarators;
    LIST(FBranch *) branches;
    LIST(FControl) controls;
    LIST(int) labels;
    LIST(FProgramUnit *) units;
    FStmtList body;
    FDirective *directive;
    struct FScope *scope; /* Of a block or an associate construct; set by semantics/. */
};

typedef enum FUnitKind { FU_PROGRAM, FU_MODULE, FU_SUBMODULE, FU_SUBROUTINE, FU_FUNCTION, FU_BLOCK_DATA } FUnitKind;

struct FProgramUnit {
    FUnitKind kind;
    Location loc;
    const char *name, *result_name, *binding_name;
    const char *parent_name, *parent_submodule; /* submodule (parent_name:parent_submodule) */
    FTypeSpec result_type;
    unsigned attributes;
    StringList dummies;
    FStmtList body; /* Declarations and executable statements, in order. */
    LIST(FProgramUnit *) contained;
    /* Places in the text where a line may be inserted: before the unit; after its first statement, for a use statement;
     * before its first executable statement; before `contains` or its end statement; after the unit. Each
     * is the start of a line, or else that of a statement that follows a semicolon. */
    size_t begin, header_end, executable_begin, body_end, end;
    struct FScope *scope; /* Set by semantics/. */
};

typedef struct FFile {
    const char *text; /* With included files in place, and no compute region that ends a loop around it. */
    size_t length;
    LogicalLineList lines;
    LIST(FProgramUnit *) units;
    int directive_count;
} FFile;

/* Reports only what keeps a directive from being placed; what is not understood becomes FS_OTHER. NULL after an error.
 */
FFile *fortran_read_file(Arena *arena, Diagnostics *diagnostics, const FortranSource *source);

/* A unit with the file's text and no declarations. */
Unit *fortran_unit_new(Arena *arena, Diagnostics *diagnostics, const FortranSource *source, const FFile *file);

/* An expression or a variable in a directive, from the token at *position. Returns NULL after reporting an error. */
FExpr *fortran_parse_operand(const FDirective *directive, int *position);
/* Where a token starts in the directive's logical line. */
int fortran_token_start(const FDirective *directive, int position);

#endif
