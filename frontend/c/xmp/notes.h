/* Under -fxmp the parser takes notes as it goes, from which the outline for the XcalableMP stage is drawn. Each
 * function here does nothing, or is false, if the parser has no notes. */
#ifndef ACCC_FRONTEND_C_XMP_NOTES_H
#define ACCC_FRONTEND_C_XMP_NOTES_H

#include "frontend/c/syntax/syntax.h"
#include "xcodeml/xmp_outline.h"

struct XmpNotes *xmp_notes_new(Unit *unit, const TokenList *tokens);

/* Call it at the end of the file. */
XmpOutline *xmp_draw_outline(Parser *p);

void xmp_note_declaration(Parser *p, Symbol *symbol, const Token *name);
/* The name is the token that was taken last. */
void xmp_note_use(Parser *p, Symbol *symbol);
/* The colon of an array section is the token that was taken last. */
void xmp_note_section(Parser *p);
/* An expression statement from `first` up to the current token. */
void xmp_note_expression_statement(Parser *p, Position first);
void xmp_note_openacc(Parser *p, const Token *directive, const Node *node);
/* The tokens from `stopped` up to the current one were passed over: after a failure, or else on purpose. */
void xmp_note_skipped(Parser *p, Position stopped, const Failure *failure);
void xmp_note_end_of_scope(Parser *p);

/* xmp_desc_of(name). Returns NULL, having taken nothing, at anything else. */
Node *xmp_parse_descriptor(Parser *p);

/* As parse_directive. The node is a block that holds the governed statement, if there is one. */
Node *xmp_parse_directive(Parser *p, DirectivePlace where);

#endif
