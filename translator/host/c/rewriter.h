/* What the parts of rewrite_c_host share. Generated names start with __accc_ and end in the index of their directive.
 * The members of the ABI's structs are written with accc_ before their names (unit.c). */
#ifndef ACCC_TRANSLATOR_HOST_C_REWRITER_H
#define ACCC_TRANSLATOR_HOST_C_REWRITER_H

#include "translator/acc/plan/plan.h"
#include "translator/host/splice.h"

typedef struct Rewriter {
    const AccUnit *acc;
    Arena *arena;
    const Plan *plans;
    Splice splice;
    const Node *function; /* The one at hand. */
    const Plan *plan;     /* Of the directive at hand. */
    Buffer code;          /* The lines written since the last take_code. */
    /* What the directives so far need of the function at hand. */
    SymbolList measured_parameters;
    bool uses_register_variable;
    int link_name_count;
    StringList join_openings;
} Rewriter;

/* code.c */
void write_line(Rewriter *rewriter, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *take_code(Rewriter *rewriter);
const char *c_string(Rewriter *rewriter, const char *text);
/* The variable that serves a purpose for a directive. */
const char *c_name(Rewriter *rewriter, const Plan *plan, const char *purpose);
/* A part of what declare_directive has declared: "directive", "items", "waits", "sizes" and so on. */
const char *c_part(Rewriter *rewriter, const Plan *plan, const char *part);
/* Puts the lines written so far in place of the directive at hand, and `closer` after its statement, if it has one. */
void replace_directive(Rewriter *rewriter, const char *closer);
/* The same, for a statement that is compiled but never run. The lines must have opened one block. */
void replace_construct(Rewriter *rewriter);

/* expression.c */
/* An expression as it can be written at the directive at hand, or NULL if it is not of a kind that can. */
const char *c_expression(Rewriter *rewriter, const Node *node);
/* Of a binary operator or a plain assignment; else NULL. */
const char *c_operator(NodeKind kind);
/* The name of an integer or real type, or NULL. */
const char *c_basic_type(const Type *type);

/* items.c */
const char *c_action(ItemAction action);
const char *c_flags(Rewriter *rewriter, const bool is_set[FLAG_COUNT]);
const char *c_passing(Passing passing);
/* The variable length of the array that lies `depth` subscripts into a node, which `text` names. */
const char *c_extent(Rewriter *rewriter, const Node *node, const char *text, int depth);
/* Null when the code runs if the item's directive was not carried out. The item may be NULL. */
const char *c_item_address(Rewriter *rewriter, const Item *item);
/* Declares the AcccDirective of the directive at hand, and all else whose address the runtime gets. */
void declare_directive(Rewriter *rewriter, const char *attributes);
/* Fills in the items from `first` to before `end`, and counts those up to there. */
void write_items(Rewriter *rewriter, int first, int end);
void write_footprint(Rewriter *rewriter);
/* Returns what points to them. */
const char *write_arguments(Rewriter *rewriter);
/* The declaration of what the function must work out at its start for one of the measured parameters. */
void write_parameter_extent(Rewriter *rewriter, const Symbol *parameter);
bool body_can_be_wrapped(const Node *function);

/* shapes.c. The first three do nothing unless the unit is checked, and follow the code that fills in their subject. */
void write_item_shape(Rewriter *rewriter, const Item *item, const char *holder);
void write_capture_shapes(Rewriter *rewriter);
void write_module_shape(Rewriter *rewriter, const Symbol *fortran_variable, const char *address);
/* Leaves the loop as it is. In a checked unit, one that only the host can run is reported when it does. */
void rewrite_host_loop(Rewriter *rewriter);

/* directives.c */
void rewrite_directive(Rewriter *rewriter);
void write_declare_call(Rewriter *rewriter);
/* Declares the variables "where", for accc_compute, and "on", which is true unless an if or self clause says otherwise.
 */
void declare_condition(Rewriter *rewriter);
/* Until a `#pragma GCC diagnostic pop`. */
void allow_unset_variables(Rewriter *rewriter);

/* joins.c */
const char *join_function(Rewriter *rewriter, const struct Join *join);
void declare_join_functions(Rewriter *rewriter);
/* For the function at hand, which may have to do something at its start for them. */
void prepare_joins(Rewriter *rewriter);
/* After all other edits, so that each join starts after what ends where it starts. */
void place_joins(Rewriter *rewriter);
void define_join_functions(Rewriter *rewriter);

/* deferral.c */
void write_deferral(Rewriter *rewriter, StringList disabled);

/* atomic.c */
void rewrite_host_atomic(Rewriter *rewriter);

/* host_data.c */
void rewrite_host_data(Rewriter *rewriter);
/* What stands for an expression inside a construct because of a use_device clause, or NULL. */
const char *device_alias(Rewriter *rewriter, const Construct *construct, const Node *node);

/* unit.c */
void write_prologue(Rewriter *rewriter, const char *abi);
void write_epilogue(Rewriter *rewriter);
void write_unit_holder(Rewriter *rewriter);
/* The constructor registers the unit, and then does what `write_rest` writes. */
void write_constructors(Rewriter *rewriter, void (*write_rest)(Rewriter *rewriter));
/* Of a file-scope variable. It may write a declaration that the result needs. */
const char *global_address(Rewriter *rewriter, const Symbol *variable);

#endif
