/* What is known of the functions and variables before any cost is counted. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_SURVEY_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_SURVEY_H

#include "backends/pezy/instrument/instrument.h"

/* A store can change what a load of its own class gives. Characters and aggregates belong to every class. */
typedef enum AliasClass {
    ALIAS_SHORT,
    ALIAS_INT,
    ALIAS_LONG,
    ALIAS_FLOAT,
    ALIAS_DOUBLE,
    ALIAS_POINTER,
    ALIAS_ANY,
    ALIAS_CLASS_COUNT
} AliasClass;

/* A bit for each class. */
typedef unsigned AliasSet;
enum { ALL_OF_MEMORY = (1 << ALIAS_CLASS_COUNT) - 1 };

typedef struct Function {
    const Node *definition;
    bool is_kernel;
    bool is_inlined; /* Where it is called by name. */
    bool is_called;  /* By the host, through a pointer, or by name and not inlined. */
    bool is_under_survey, is_recursive, has_statics;
    LIST(struct Function *) callees; /* One for each call. */
    int call_count;
    int64_t size; /* In nodes, with what is inlined into it. */
    AliasSet stores;
} Function;

typedef struct Survey {
    Arena *arena;
    Obstacle obstacle;
    LIST(Function *) functions; /* Those that a kernel can reach, callees first. */
    SymbolList variables;       /* Those in global memory that these functions can reach. */
    int64_t variable_bytes;
    Map function_of_symbol, offset_of_variable, in_memory, backward_labels;
} Survey;

Survey survey_unit(const Unit *unit, const InstrumentOptions *options);

const Node *function_body(const Function *function);

/* The user's function that is named, or NULL. */
Function *survey_function(const Survey *survey, const Symbol *symbol);
Function *survey_callee(const Survey *survey, const Node *call);

/* The variable in registers that an lvalue is, or is a part of; else NULL. */
const Symbol *survey_register(const Survey *survey, const Node *place);
bool survey_is_in_registers(const Survey *survey, const Symbol *variable);

/* Whether a jump to the label stands after it. */
bool survey_is_backward_label(const Survey *survey, const Symbol *label);

/* What the node itself may store to. For a call that includes all that the callee does. */
AliasSet survey_stores(const Survey *survey, const Node *node);

/* The stack that a function's own variables take. Variables whose scopes do not overlap share it. */
int64_t survey_frame_size(const Survey *survey, const Function *function);

/* Whether an lvalue lies within its first child. */
bool place_is_part(const Node *place);
bool place_is_bit_field(const Node *place);

AliasClass alias_class_of(const Type *type);
AliasSet classes_stored_by(const Type *type);

#endif
