#include "xcodeml/xml/vocabulary.h"

enum { MOST_SLOTS = 4, ROLE_INITIALIZER = ROLE_EXPRESSION | ROLE_INITIALIZER_LIST };

/* clang-format off */
#define BARE(roles) {roles, NULL, ARITY_ONE}
#define ONE(roles, wrapper) {roles, wrapper, ARITY_ONE}
#define OPTIONAL(roles, wrapper) {roles, wrapper, ARITY_OPTIONAL}
#define MANY(roles, wrapper) {roles, wrapper, ARITY_MANY}
/* clang-format on */
#define CONDITION ONE(ROLE_EXPRESSION, "condition")
#define BODY ONE(ROLE_STATEMENT, "body")

/* The children of every other kind are bare expressions. */
static const Slot special_slots[NODE_KIND_COUNT][MOST_SLOTS + 1] = {
    [NODE_SECTION] = {BARE(ROLE_EXPRESSION), OPTIONAL(ROLE_EXPRESSION, "lowerBound"),
                      OPTIONAL(ROLE_EXPRESSION, "length")},
    [NODE_CALL] = {ONE(ROLE_EXPRESSION, "function"), MANY(ROLE_EXPRESSION, "arguments")},
    [NODE_COMPOUND_LITERAL] = {BARE(ROLE_INITIALIZER)},
    [NODE_CONDITIONAL] = {CONDITION, OPTIONAL(ROLE_EXPRESSION, "then"), ONE(ROLE_EXPRESSION, "else")},
    [NODE_STATEMENT_EXPRESSION] = {BARE(ROLE_BLOCK)},
    [NODE_INITIALIZER_LIST] = {MANY(ROLE_DESIGNATED, NULL)},
    [NODE_DESIGNATED] = {BARE(ROLE_INITIALIZER)},
    [NODE_BLOCK] = {MANY(ROLE_STATEMENT, "body")},
    [NODE_DECLARATION] = {OPTIONAL(ROLE_INITIALIZER, "value")},
    [NODE_IF] = {CONDITION, ONE(ROLE_STATEMENT, "then"), OPTIONAL(ROLE_STATEMENT, "else")},
    [NODE_FOR] = {OPTIONAL(ROLE_STATEMENT, "init"), OPTIONAL(ROLE_EXPRESSION, "condition"),
                  OPTIONAL(ROLE_EXPRESSION, "iter"), BODY},
    [NODE_WHILE] = {CONDITION, BODY},
    [NODE_DO] = {BODY, CONDITION},
    [NODE_SWITCH] = {ONE(ROLE_EXPRESSION, "value"), BODY},
    [NODE_CASE] = {ONE(ROLE_EXPRESSION, "value"), OPTIONAL(ROLE_EXPRESSION, "lastValue"), BODY},
    [NODE_DEFAULT] = {BODY},
    [NODE_LABEL] = {BODY},
    [NODE_RETURN] = {OPTIONAL(ROLE_EXPRESSION, NULL)},
    [NODE_DIRECTIVE] = {OPTIONAL(ROLE_STATEMENT, NULL)},
    [NODE_FUNCTION] = {MANY(ROLE_DECLARATION, "params"), ONE(ROLE_BLOCK, "body")},
};

const Slot *slots_of(NodeKind kind) {
    static const Slot operands[] = {BARE(ROLE_EXPRESSION), BARE(ROLE_EXPRESSION), {0}};
    return special_slots[kind][0].roles ? special_slots[kind] : &operands[2 - node_kid_count(kind)];
}

unsigned roles_of(NodeKind kind) {
    switch (kind) {
    case NODE_INITIALIZER_LIST:
        return ROLE_INITIALIZER_LIST;
    case NODE_DESIGNATED:
        return ROLE_DESIGNATED;
    case NODE_BLOCK:
        return ROLE_STATEMENT | ROLE_BLOCK;
    case NODE_DECLARATION:
        return ROLE_STATEMENT | ROLE_DECLARATION | ROLE_FILE_SCOPE;
    case NODE_DIRECTIVE:
        return ROLE_STATEMENT | ROLE_FILE_SCOPE;
    case NODE_FUNCTION:
        return ROLE_FILE_SCOPE;
    case NODE_OPAQUE:
        return ROLE_EXPRESSION | ROLE_STATEMENT | ROLE_FILE_SCOPE;
    default:
        return kind <= NODE_STATEMENT_EXPRESSION ? ROLE_EXPRESSION : ROLE_STATEMENT;
    }
}

bool has_name_child(NodeKind kind) {
    return kind == NODE_DECLARATION || kind == NODE_FUNCTION || kind == NODE_LABEL || kind == NODE_GOTO;
}

#define FLAG(Struct, member) #member, offsetof(Struct, member)
const Flag symbol_flags[] = {{FLAG(Symbol, is_file_scope)},
                             {FLAG(Symbol, is_register)},
                             {FLAG(Symbol, is_thread_local)},
                             {FLAG(Symbol, is_builtin)},
                             {FLAG(Symbol, is_defined)},
                             {FLAG(Symbol, is_host_value)},
                             {FLAG(Symbol, is_assumed_size)},
                             {FLAG(Symbol, is_stride)},
                             {FLAG(Symbol, is_target)},
                             {FLAG(Symbol, is_alias)},
                             {FLAG(Symbol, is_overlaid)},
                             {FLAG(Symbol, is_weak)},
                             {0}};
const Flag record_flags[] = {{FLAG(Record, is_complete)},
                             {FLAG(Record, is_opaque)},
                             {FLAG(Record, is_descriptor)},
                             {FLAG(Record, has_bound_procedures)},
                             {0}};

#define AS_XML_NAME(id, xml_name, ...) xml_name,
#define AS_COMPLEX_NAME(id, xml_name, ...) xml_name "_complex",
#define AS_ID(id, ...) #id,
const char *const basic_type_words[] = {BASIC_TYPES(AS_XML_NAME) NULL};
const char *const complex_type_words[] = {BASIC_TYPES(AS_COMPLEX_NAME) NULL};
const char *const language_words[] = {"C", "Fortran", NULL};
const char *const flavor_words[] = {"gcc", "clang", "free", "fixed", NULL};
const char *const symbol_kind_words[] = {"variable", "function", "typedef", "label", NULL};
const char *const storage_words[] = {"auto", "param", "static", "extern", NULL};
const char *const directive_words[] = {DIRECTIVE_KINDS(AS_ID) NULL};
const char *const clause_words[] = {CLAUSE_KINDS(AS_ID) NULL};
const char *const reduction_words[] = {REDUCTION_OPERATORS(AS_ID) NULL};
const char *const role_words[] = {"plain", "static", "dim",    "devnum", "bracket",
                                  "above", "first",  "length", "next",   NULL};
const char *const qualifier_attributes[] = {"is_const", "is_volatile", "is_restrict", "is_atomic", NULL};
const char *const modifier_attributes[] = {"is_zero", "is_readonly", "is_force", NULL};
