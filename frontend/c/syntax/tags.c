/* Struct, union and enum specifiers. */
#include "frontend/c/semantics/fold.h"
#include "frontend/c/semantics/layout.h"
#include "frontend/c/syntax/syntax.h"

#include <limits.h>

/* Reads the keyword, the attributes and the tag, which may be missing. */
static Name *parse_tag(Parser *p, Attributes *attributes) {
    advance(p);
    parse_attributes(p, attributes);
    if (peek_kind(p, 0) == TOKEN_IDENTIFIER)
        return advance(p)->name;
    if (peek_kind(p, 0) != '{' && peek_kind(p, 0) != ':')
        parser_expected(p, "a tag or '{'");
    return NULL;
}

static const Type *new_record_type(Parser *p, Name *tag, bool is_union) {
    Type *type = ARENA_NEW(p->arena, Type);
    type->kind = TYPE_RECORD;
    type->record = ARENA_NEW(p->arena, Record);
    *type->record = (Record){.tag = tag ? tag->text : NULL, .is_union = is_union};
    if (tag)
        scope_bind(p, tag, SPACE_TAG, BINDING_TYPE)->type = type;
    return type;
}

/* A definition and a bare `struct tag;` do not look outside their scope. */
static const Type *find_record_type(const Parser *p, const Name *tag) {
    if (!tag)
        return NULL;
    bool defines = peek_kind(p, 0) == '{', declares = defines || peek_kind(p, 0) == ';';
    const Binding *binding = declares ? scope_own_binding(p, tag, SPACE_TAG) : tag->bindings[SPACE_TAG];
    if (!binding || binding->type->kind != TYPE_RECORD)
        return NULL;
    return defines && binding->type->record->is_complete ? NULL : binding->type;
}

typedef struct RecordBody {
    RecordPlan plan;
    bool hides_layout;
} RecordBody;

static void parse_field(Parser *p, RecordBody *body, const Specifiers *specifiers) {
    Declarator declarator = parse_declarator(p, specifiers);
    Field field = {.name = declarator.name ? declarator.name->name->text : NULL, .type = declarator.type};
    field.is_bit_field = accept(p, ':');
    if (field.is_bit_field) {
        int64_t width = parse_count(p);
        bool is_known = type_is_integer(field.type) && width >= 0 && width <= type_size(field.type) * CHAR_BIT;
        field.bit_width = is_known ? (int)width : 1;
        /* Compilers disagree on where a bit-field of a realigned type goes. */
        body->hides_layout |= !is_known || field.type->user_alignment;
        parse_attributes(p, &declarator.attributes);
    } else if (!field.name) {
        parser_expected(p, "the name of a member");
    }
    field.is_packed = declarator.attributes.is_packed;
    field.alignment = declarator.attributes.alignment;
    body->hides_layout |= declarator.attributes.hides_layout;
    LIST_PUSH(p->arena, body->plan.fields, field);
}

static void parse_member_declaration(Parser *p, void *state) {
    RecordBody *body = state;
    if (accept(p, KEYWORD_STATIC_ASSERT)) {
        parser_skip_brackets(p);
        return;
    }
    Specifiers specifiers = parse_specifiers(p);
    if (peek_kind(p, 0) != ';') {
        do
            parse_field(p, body, &specifiers);
        while (accept(p, ','));
    } else if (specifiers.defines_anonymous) {
        Field field = {.type = specifiers.type, .alignment = specifiers.attributes.alignment};
        LIST_PUSH(p->arena, body->plan.fields, field);
    } else {
        /* This is a member under -fms-extensions and otherwise nothing, and no macro tells which. */
        body->hides_layout |= specifiers.type->kind == TYPE_RECORD;
    }
    if (peek_kind(p, 0) != '}')
        parser_expect(p, ';');
}

static void parse_record_body(Parser *p, Record *record, Attributes *attributes) {
    RecordBody body = {0};
    const Token *open = advance(p);
    while (peek_kind(p, 0) != '}') {
        Position first = p->at;
        if (peek_kind(p, 0) == TOKEN_END)
            parser_expected(p, "'}'");
        if (!accept(p, ';') && !parser_try(p, parse_member_declaration, &body)) {
            parser_recover(p, first);
            body.hides_layout = true;
        }
    }
    const Token *close = advance(p);
    parse_attributes(p, attributes);
    body.plan.is_packed = attributes->is_packed;
    body.plan.alignment = attributes->alignment;
    body.plan.pack_setting = (p->dialect->is_clang ? open : close)->pack_setting;
    record->is_opaque = body.hides_layout || attributes->hides_layout;
    /* A definition of the same tag among the members completed it already, which the host compiler will report. */
    if (!record->is_complete)
        layout_record(p->arena, p->dialect, &body.plan, record);
}

const Type *parse_record(Parser *p) {
    bool is_union = peek_kind(p, 0) == KEYWORD_UNION;
    Attributes attributes = {0};
    Name *tag = parse_tag(p, &attributes);
    const Type *type = find_record_type(p, tag);
    if (!type)
        type = new_record_type(p, tag, is_union);
    if (peek_kind(p, 0) == '{')
        parse_record_body(p, type->record, &attributes);
    return type;
}

typedef struct Enumeration {
    LIST(Binding *) constants;
    int64_t next, least;
    uint64_t greatest; /* Of the values that are not negative. */
    bool knows_next, knows_all;
} Enumeration;

static void parse_enumerator(Parser *p, Enumeration *enumeration) {
    const Token *name = parser_expect_identifier(p);
    skip_attributes(p);
    bool is_unsigned = false;
    if (accept(p, '=')) {
        const Node *expression = parse_conditional(p);
        enumeration->knows_next = fold_integer(p->arena, expression, &enumeration->next);
        is_unsigned = type_is_unsigned(expression->type);
    }
    Binding *binding = scope_bind(p, name->name, SPACE_ORDINARY, BINDING_CONSTANT);
    LIST_PUSH(p->arena, enumeration->constants, binding);
    enumeration->knows_all &= enumeration->knows_next;
    if (!enumeration->knows_next) {
        binding->type = parser_opaque_type(p, "an enumerator of unknown value", 0, 0);
        return;
    }
    int64_t value = binding->value = enumeration->next;
    bool is_negative = value < 0 && !is_unsigned;
    bool fits_int = is_negative ? value >= INT32_MIN : (uint64_t)value <= INT32_MAX;
    binding->type = type_basic(fits_int ? BASIC_INT : is_unsigned ? BASIC_UNSIGNED_LONG : BASIC_LONG);
    if (is_negative && value < enumeration->least)
        enumeration->least = value;
    if (!is_negative && (uint64_t)value > enumeration->greatest)
        enumeration->greatest = (uint64_t)value;
    enumeration->next = (int64_t)((uint64_t)value + 1);
}

static const Type *fitting_type(const Enumeration *enumeration, bool is_packed) {
    static const BasicType candidates[][2] = {
        {BASIC_UNSIGNED_CHAR, BASIC_SIGNED_CHAR}, {BASIC_UNSIGNED_SHORT, BASIC_SHORT}, {BASIC_UNSIGNED, BASIC_INT}};
    bool is_signed = enumeration->least < 0;
    for (int i = is_packed ? 0 : COUNT_OF(candidates) - 1; i < COUNT_OF(candidates); i++) {
        int64_t limit = INT64_C(1) << ((CHAR_BIT << i) - is_signed);
        if (enumeration->least >= -limit && enumeration->greatest < (uint64_t)limit)
            return type_basic(candidates[i][is_signed]);
    }
    return type_basic(is_signed ? BASIC_LONG : BASIC_UNSIGNED_LONG);
}

/* `fixed` is the type after a colon, or NULL. */
static const Type *parse_enumerators(Parser *p, Attributes *attributes, const Type *fixed) {
    Enumeration enumeration = {.knows_next = true, .knows_all = true};
    while (peek_kind(p, 0) != '}') {
        parse_enumerator(p, &enumeration);
        if (!accept(p, ','))
            break;
    }
    parser_expect(p, '}');
    parse_attributes(p, attributes);
    bool is_packed = attributes->is_packed || p->dialect->source->short_enums;
    const Type *type = fixed ? fixed : attributes_resize(p, attributes, fitting_type(&enumeration, is_packed));
    LIST_FOR (constant, enumeration.constants)
        if (constant->type->kind != TYPE_OPAQUE && (fixed || constant->type->basic != BASIC_INT))
            constant->type = type;
    return fixed || enumeration.knows_all ? type : parser_opaque_type(p, "enum with unknown values", 0, 0);
}

const Type *parse_enumeration(Parser *p) {
    Attributes attributes = {0};
    Name *tag = parse_tag(p, &attributes);
    const Type *type = NULL;
    if (peek_kind(p, 0) == ':' && starts_type_name(p->at[1]) && accept(p, ':'))
        type = type_unqualified(p->arena, parse_specifiers(p).type);
    if (accept(p, '{'))
        type = parse_enumerators(p, &attributes, type);
    if (!type)
        return tag && tag->bindings[SPACE_TAG] ? tag->bindings[SPACE_TAG]->type : type_basic(BASIC_UNSIGNED);
    if (tag)
        scope_bind(p, tag, SPACE_TAG, BINDING_TYPE)->type = type;
    return type;
}
