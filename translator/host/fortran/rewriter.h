/* What the parts of rewrite_fortran_host share. To the host compiler a directive is a comment, so the text is only
 * added to. The calls are those of the runtime's module accc_abi_1, and their constants are written as numbers. */
#ifndef ACCC_TRANSLATOR_HOST_FORTRAN_REWRITER_H
#define ACCC_TRANSLATOR_HOST_FORTRAN_REWRITER_H

#include "translator/acc/deferral.h"
#include "translator/acc/plan/plan.h"
#include "translator/host/fortran_string.h"
#include "translator/host/splice.h"

/* Statements that end a construct. */
typedef struct Closer {
    size_t offset;
    const char *code;
} Closer;

typedef struct FortranRewriter {
    const AccUnit *acc;
    const Unit *unit;
    Arena *arena;
    const Plan *plans;
    Splice splice;
    bool is_fixed_form;
    const Plan *plan;     /* Of the directive at hand. */
    Buffer code;          /* The statements written since the last insertion. */
    int open_declares;    /* Those of the procedure at hand that must end when it returns. */
    LIST(Closer) closers; /* Of the constructs that are open, outermost first. */
    Map dropped_semicolons;
    int alias_count;           /* The names that earlier host_data constructs have taken. */
    const DeferPlan *deferral; /* Of the procedure at hand, or NULL. */
    int marks_written, joins_written;
} FortranRewriter;

/* A line of the text that holds code, without its comment and its line end. */
typedef struct FortranLine {
    size_t begin, end;
} FortranLine;

enum { FIXED_FORM_COLUMNS = 72 };

/* text.c */
void write_statement(FortranRewriter *rewriter, const char *format, ...) __attribute__((format(printf, 2, 3)));
void write_labelled_statement(FortranRewriter *rewriter, int label, const char *statement);
/* What is written between these runs if a symbol's guard is NULL or holds, and else the statement `otherwise` does. */
void open_guard(FortranRewriter *rewriter, const char *guard, const char *otherwise);
void close_guard(FortranRewriter *rewriter, const char *guard);
/* Puts the statements written so far at a place between two statements of the text. */
void insert_statements(FortranRewriter *rewriter, size_t offset);
/* Puts them before the directive at hand. */
void open_construct(FortranRewriter *rewriter);
/* Keeps them for the place after all that belongs to the directive at hand. */
void close_construct(FortranRewriter *rewriter);
/* The same for any statement. */
void close_statement(FortranRewriter *rewriter, const Node *statement);
/* Inserts those kept for the constructs that end at this place or before it. */
void insert_closers(FortranRewriter *rewriter, size_t last_offset);
/* Takes the next line with code that starts at *offset or later, and before `end`. */
bool next_fortran_line(const FortranRewriter *rewriter, size_t *offset, size_t end, FortranLine *line);
/* The procedure that stands for a function of the runtime which needs the file's AcccUnit. */
const char *unit_procedure(const Unit *unit, const char *purpose);

/* items.c */
void write_fortran_items(FortranRewriter *rewriter, int first, int end);
/* Items from `item_count` on have not been given. */
void write_fortran_arguments(FortranRewriter *rewriter, int item_count);
/* Once the items are on the device. */
void write_fortran_wishes(FortranRewriter *rewriter);
void write_fortran_footprint(FortranRewriter *rewriter);
/* Arguments with no name and no item. The second is 0 unless its guard holds. */
void write_fortran_address(FortranRewriter *rewriter, const Symbol *variable);
void write_fortran_integer(FortranRewriter *rewriter, const char *text, const char *guard);
unsigned abi_flags(const Item *item);

/* What must hold for the directive at hand to use the variable, or NULL. */
const char *guard_of(const FortranRewriter *rewriter, const Symbol *variable);
/* Whether data of this type cannot be passed as a `type(*)`. */
bool needs_address(const Type *type);

/* shapes.c. Both do nothing unless the unit is checked. The first belongs under the item's guard. */
void write_fortran_item_shape(FortranRewriter *rewriter, const Item *item);
void write_fortran_capture_shapes(FortranRewriter *rewriter);

/* stray_loops.c. Both do nothing unless the unit is checked. They come before and after all other edits. */
void import_for_stray_loops(FortranRewriter *rewriter);
void announce_stray_loops(FortranRewriter *rewriter);

/* directives.c */
void rewrite_fortran_directive(FortranRewriter *rewriter);
void write_fortran_begin(FortranRewriter *rewriter);
void write_fortran_data_end(FortranRewriter *rewriter);
/* Ends a directive that has nothing to carry out. */
void write_fortran_drop(FortranRewriter *rewriter);
/* The condition in the if clause of the directive at hand, or NULL if it has none. */
const char *fortran_condition(FortranRewriter *rewriter);

/* host_data.c */
void rewrite_fortran_host_data(FortranRewriter *rewriter);

/* deferral.c */
void begin_deferral(FortranRewriter *rewriter, const DeferPlan *plan); /* Or NULL. */
/* Inserts those for the statements that begin at this place or before it. */
void insert_marks(FortranRewriter *rewriter, size_t last_offset);
void end_deferral(FortranRewriter *rewriter);

/* joins.c */
/* Within an interface block. */
void declare_join_procedures(FortranRewriter *rewriter);
/* Those of the function that begin at this place or before it. */
void open_joins(FortranRewriter *rewriter, const Node *function, size_t last_offset);

/* returns.c */
void gather_returns(FortranRewriter *rewriter, const InsertionPoints *points);

/* companion.c */
/* Whether a file-scope directive is a declare of this file, and not one that stands for another file's and has no text.
 */
bool is_module_declare(const Node *directive);
void write_companion(const AccUnit *acc, const Plan *plans, Buffer *out);

#endif
