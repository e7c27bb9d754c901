/* What the parts of C's writer share.
 *
 * An aligned array becomes a pointer to this node's part. Its leading dimensions, up to the last whose extent is not a
 * constant, become one:
 *
 *     double a[N][M][3];   a[i][j][k]   =>   double (*a)[3];   a[(i - lower0) * extent1 + (j - lower1)][k] */
#ifndef ACCC_TRANSLATOR_XMP_C_C_WRITER_H
#define ACCC_TRANSLATOR_XMP_C_C_WRITER_H

#include "translator/acc/forms.h"
#include "translator/host/splice.h"
#include "translator/xmp/calls/code.h"
#include "xcodeml/xmp_c_outline.h"

/* One of the leading dimensions. These are constants or the names of variables. */
typedef struct CDimension {
    const XmpAxis *axis;
    const char *size; /* Global. */
    const char *lower, *extent, *shift, *period, *width;
} CDimension;

typedef struct CObject {
    const XmpObject *object;
    const char *handle;
    bool is_shared; /* All files that declare it have one handle and one layout between them. */
    /* The rest is of an array. */
    const CDeclaration *declaration;
    LIST(CDimension) leading; /* In the order of the brackets. */
    StringList variables;     /* Those that they name. */
} CObject;

/* The local index that a loop's first iteration has along one dimension of an array. */
typedef struct CStart {
    const CDimension *dimension;
    const char *name;
} CStart;

/* Of an XmpLoop. */
typedef struct CLoop {
    const Node *node;
    CountedLoop form;
    bool descends, has_loop_as_body;
    const char *distance; /* Over a cyclic dimension: how far it has come from each of its starts. */
    LIST(CStart) starts;
} CLoop;

/* Text that goes around some of the program. */
typedef struct CEnclosure {
    XmpSpan span;
    int order;
    EditKind kind;
    const char *opening, *closing;
} CEnclosure;

typedef struct CWriter {
    XmpWriter base;
    const COutline *outline;
    Splice splice;
    Buffer code; /* The statements written since the last were taken. */
    int temporary_count;
    Map objects; /* From an XmpObject to its CObject. */
    LIST(CEnclosure) enclosures;
    LIST(int) open_places; /* The enclosures that wait for put_after. */
} CWriter;

static inline CWriter *c_writer(XmpWriter *writer) {
    return (CWriter *)writer;
}

/* words.c */

bool c_word_is(const CWord *word, const char *text);
bool c_is_among(const CWord *word, const char *const *texts);
#define C_IS_AMONG(word, ...) c_is_among((word), (const char *const[]){__VA_ARGS__, NULL})
/* The first of the file's words that starts at a byte or later. */
CWord *c_word_at(const COutline *outline, size_t offset);
CPhrase c_phrase_of(const COutline *outline, const Node *node);
/* The bracket that closes this one, or the empty word at the end. */
CWord *c_partner(CWord *open);
/* The first word from here on that is a separator, or closes a bracket that was open before. */
CWord *c_skip_expression(CWord *word, const char *separators);
/* Its text with the replacements so far. */
const char *c_render(Arena *arena, CPhrase phrase);
void c_replace(CPhrase phrase, const char *text);
/* Turns the replacements into edits. */
void c_splice_words(CWriter *writer);

/* hooks.c */

extern const XmpLanguage c_language;
void c_write(CWriter *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *c_take_code(CWriter *writer);
const char *c_new_name(CWriter *writer);
void c_enclose(CWriter *writer, EditKind kind, XmpSpan span, const char *opening, const char *closing);
void c_splice_enclosures(CWriter *writer);
void c_remove_directive(CWriter *writer, const XmpPlace *place);

/* data.c */

const char *c_count_of(XmpWriter *writer, const XmpReference *data);
const char *c_address_of(XmpWriter *writer, const XmpReference *data);

/* objects.c */

const CObject *c_object(const CWriter *writer, const XmpObject *object);
void c_name_objects(CWriter *writer);
/* Makes the objects of blocks where they are declared. */
void c_create_local_objects(CWriter *writer);
/* Writes what the others need at the start of the file, and at its end. */
void c_declare_global_objects(CWriter *writer);
void c_write_constructor(CWriter *writer);
void c_bind(XmpWriter *writer, const XmpObject *array);
bool c_can_move(const CObject *array);
/* A parameter must keep the type of its prototypes, so if that is not ours it gets this before its name. */
#define C_PASSED_PREFIX "__accc_passed_"
bool c_is_renamed(const CObject *array);
/* Gives it these global sizes, one for each leading dimension. */
void c_write_shape(CWriter *writer, const CObject *array, StringList sizes);
/* Reports an object of a block that is used before all its directives. */
bool c_check_is_ready(const CWriter *writer, const XmpObject *object, size_t offset, Location loc);

/* references.c */

/* The index in this node's part. */
const char *c_local_index(CWriter *writer, const CDimension *dimension, const char *index);
/* The product of the extents of the leading dimensions from `first` on, or NULL if there are none. */
const char *c_stride(CWriter *writer, const CObject *array, int first);
/* An element or a row, from global indices in the order of the brackets. The reference may be NULL. */
const char *c_element(CWriter *writer, const XmpVariable *variable, StringList indices, const CReference *reference);
void c_list_uses(XmpOutline *outline);
void c_rewrite_references(CWriter *writer);
/* Call it once the descriptors are rewritten too. */
void c_rewrite_declarations(CWriter *writer);

/* library_calls.c */

/* Tells each pointer's declaration whether the file allocates it. */
void c_find_allocations(const COutline *outline);
void c_rewrite_descriptors(CWriter *writer);
/* Before the references, whose subscripts may have them. */
void c_rewrite_node_numbers(CWriter *writer);

/* clauses.c */

/* Returns false if the reference is no operand of a data clause. */
bool c_rewrite_operand(CWriter *writer, const CReference *reference);
void c_respell_openacc(CWriter *writer);

/* jumps.c */

void c_check_jumps(const XmpOutline *outline);

/* loops.c */

void c_outline_loops(XmpOutline *outline);
/* Whether it declares or stores to a variable of that name. */
bool c_sets_name(const Node *statement, const char *name);

/* loop_edits.c */

void c_set_range(XmpWriter *writer, const XmpLoop *loop, const XmpRange *range);
const char *c_index_type(XmpWriter *writer, const XmpLoop *loop);
/* The opening leaves two braces open. */
void c_enclose_body(CWriter *writer, const XmpLoop *loop, const char *opening);
void c_skip_unless(XmpWriter *writer, const XmpLoop *loop, const char *condition);

/* cycles.c */

/* The local index for a subscript that a loop around the reference can count, or NULL. */
const char *c_counted_index(CWriter *writer, const CReference *reference, const CDimension *dimension,
                            const char *subscript);
bool c_follow_cycles(XmpWriter *writer, const XmpPlace *place, const XmpLoop *loop, XmpDimension along,
                     const XmpRange *range);

/* sweeps.c */

void c_sweep(XmpWriter *base, const XmpPlace *place, const XmpSweep *sweep);

#endif
