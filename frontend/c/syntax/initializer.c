/* Initialisers. The values in braces are sorted into a tree of the subobjects that they initialise, which restores
 * elided braces and lets a later designator add to a subobject or override it:
 *     struct { int a[2], b; } s = {1, 2, .a[0] = 3}   =>   {.a = {[0] = 3, [1] = 2}} */
#include "frontend/c/semantics/typing.h"
#include "frontend/c/syntax/syntax.h"

/* Ranges of designators are spelt out, as long as that takes no more than this many tokens in one initialiser. */
enum { RANGE_TOKEN_LIMIT = 1 << 18 };

typedef struct Part {
    const Type *type;
    Location loc;
    int64_t index; /* Of the element or member that it is. */
    struct Part *whole;
    Node *value; /* If one expression initialises all of it. */
    LIST(struct Part *) parts;
    int64_t next;   /* The part that a value with no designator goes to. */
    int64_t length; /* One more than the highest index among the parts. */
    Map by_index;   /* Holds the first `indexed` parts. Filled only if designators go backwards. */
    int indexed;
} Part;

typedef struct Initializer {
    Parser *p;
    int64_t range_tokens;
    const Token *unsupported_range;
} Initializer;

static bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD;
}

static bool is_union(const Type *type) {
    return type->kind == TYPE_RECORD && type->record->is_union;
}

static bool is_full(const Part *part) {
    const Type *type = part->type;
    if (type->kind == TYPE_ARRAY)
        return type->length != LENGTH_UNKNOWN && part->next >= type->length;
    return part->next >= type->record->members.count;
}

static Part *find_part(Arena *arena, Part *whole, int64_t index) {
    if (index >= whole->length)
        return NULL;
    for (; whole->indexed < whole->parts.count; whole->indexed++) {
        Part *part = whole->parts.items[whole->indexed];
        map_put_text(arena, &whole->by_index, (const char *)&part->index, sizeof part->index, part);
    }
    return map_get_text(&whole->by_index, (const char *)&index, sizeof index);
}

static void clear(Part *part) {
    *part = (Part){.type = part->type, .loc = part->loc, .index = part->index, .whole = part->whole};
}

/* The element or member of `whole` with this index. The next value with no designator goes to the one after it. */
static Part *enter(Parser *p, Part *whole, int64_t index) {
    const Type *type = whole->type;
    Part *part = find_part(p->arena, whole, index);
    if (!part && (whole->value || is_union(type)))
        clear(whole);
    whole->next = is_union(type) ? type->record->members.count : index + 1;
    if (!part) {
        part = ARENA_NEW(p->arena, Part);
        *part = (Part){.type = type->kind == TYPE_ARRAY ? type->base : type->record->members.items[index]->type,
                       .loc = peek(p)->loc,
                       .index = index,
                       .whole = whole};
        LIST_PUSH(p->arena, whole->parts, part);
        whole->length = index < whole->length ? whole->length : index + 1;
    }
    part->next = 0;
    return part;
}

/* Whether a value is meant for all of an object, and not for its first part. */
static bool initializes_whole(const Type *type, const Node *value) {
    if (type->kind == TYPE_ARRAY)
        return type_is_integer(type->base) && value->kind == NODE_STRING &&
               type_size(type->base) == type_size(value->type->base);
    return type->kind != TYPE_RECORD || type->record == value->type->record || value->type->kind == TYPE_OPAQUE;
}

static void set_value(Parser *p, Part *part, Node *value) {
    clear(part);
    bool is_string = part->type->kind == TYPE_ARRAY && initializes_whole(part->type, value);
    part->value = is_string ? value : make_assignable(p, part->type, value);
}

static void parse_braces(Initializer *in, Part *object);

/* Returns the innermost part that the value went to. */
static Part *parse_value(Initializer *in, Part *part) {
    Parser *p = in->p;
    if (peek_kind(p, 0) == '{') {
        parse_braces(in, part);
        return part;
    }
    Node *value = parse_assignment(p);
    while (!initializes_whole(part->type, value) && !is_full(part))
        part = enter(p, part, 0);
    /* What is left is an aggregate with no parts, which uses the value up. */
    if (initializes_whole(part->type, value))
        set_value(p, part, value);
    return part;
}

static Part *enter_member(Parser *p, Part *part, const Token *name) {
    for (;;) {
        const Type *type = part->type;
        int index = type->kind == TYPE_RECORD ? record_find(type->record, name->name->text) : -1;
        if (index < 0)
            parser_fail(p, name->loc, "'%s' has no member named '%s'", type_describe(p->arena, type), name->name->text);
        part = enter(p, part, index);
        if (type->record->members.items[index]->name)
            return part;
    }
}

static int64_t parse_index(Parser *p, const Type *type) {
    const Token *first = peek(p);
    int64_t index = parse_count(p), length = type->length == LENGTH_UNKNOWN ? INT64_MAX : type->length;
    if (type->kind != TYPE_ARRAY || index < 0 || index >= length)
        parser_fail(p, first->loc, "this is not a constant index of '%s'", type_describe(p->arena, type));
    return index;
}

static bool may_have_effects(Position first, Position end) {
    for (Position at = first; at < end; at++) {
        int kind = (*at)->kind;
        if (kind == TOKEN_INCREMENT || kind == TOKEN_DECREMENT || (kind == TOKEN_IDENTIFIER && at[1]->kind == '('))
            return true;
    }
    return false;
}

static Part *parse_designated(Initializer *in, Part *part);

/* The rest of the designation is parsed once for each element of a range, so that they share no nodes. */
static Part *parse_elements(Initializer *in, Part *array) {
    Parser *p = in->p;
    const Token *bracket = advance(p);
    int64_t first = parse_index(p, array->type);
    int64_t last = accept(p, TOKEN_ELLIPSIS) ? parse_index(p, array->type) : first;
    parser_expect(p, ']');
    Position rest = p->at;
    Part *part = parse_designated(in, enter(p, array, first));
    if (last <= first)
        return part;
    if (last - first > (RANGE_TOKEN_LIMIT - in->range_tokens) / (p->at - rest) || may_have_effects(rest, p->at)) {
        in->unsupported_range = bracket;
        in->range_tokens = RANGE_TOKEN_LIMIT;
        return enter(p, array, last);
    }
    in->range_tokens += (last - first) * (p->at - rest);
    while (first < last) {
        p->at = rest;
        part = parse_designated(in, enter(p, array, ++first));
    }
    return part;
}

/* Any further designators and the value. */
static Part *parse_designated(Initializer *in, Part *part) {
    Parser *p = in->p;
    while (accept(p, '.'))
        part = enter_member(p, part, parser_expect_identifier(p));
    if (peek_kind(p, 0) == '[')
        return parse_elements(in, part);
    accept(p, '=');
    return parse_value(in, part);
}

/* One value in the braces of `object`. `current` is the part that holds the value before it. Returns the new one. */
static Part *parse_list_item(Initializer *in, Part *object, Part *current) {
    Parser *p = in->p;
    if (peek_kind(p, 0) == '.' || peek_kind(p, 0) == '[')
        return parse_designated(in, object)->whole;
    if (peek_kind(p, 0) == TOKEN_IDENTIFIER && peek_kind(p, 1) == ':') {
        Part *member = enter_member(p, object, advance(p));
        advance(p);
        return parse_value(in, member)->whole;
    }
    while (current != object && is_full(current))
        current = current->whole;
    if (!is_full(current))
        return parse_value(in, enter(p, current, current->next))->whole;
    /* Compilers only warn of a value too many. */
    if (peek_kind(p, 0) == '{')
        parser_skip_brackets(p);
    else
        parse_assignment(p);
    return current;
}

/* Whether braces hold the one value of a scalar or of an array of characters. */
static bool holds_single_value(const Parser *p, const Type *type) {
    if (!is_aggregate(type))
        return peek_kind(p, 0) != '}';
    Position after = p->at;
    while ((*after)->kind == TOKEN_STRING)
        after++;
    return type->kind == TYPE_ARRAY && type_is_integer(type->base) && after > p->at &&
           ((*after)->kind == '}' || (*after)->kind == ',');
}

static void parse_braces(Initializer *in, Part *object) {
    Parser *p = in->p;
    clear(object);
    if (object->type->kind == TYPE_OPAQUE || (object->type->kind == TYPE_RECORD && type_size(object->type) < 0)) {
        object->value = parser_unsupported(p, peek(p)->loc, object->type, "an initialiser of this type");
        parser_skip_brackets(p);
        return;
    }
    parser_expect(p, '{');
    if (holds_single_value(p, object->type)) {
        parse_value(in, object);
        accept(p, ',');
    } else {
        for (Part *current = object; peek_kind(p, 0) != '}';) {
            current = parse_list_item(in, object, current);
            if (!accept(p, ','))
                break;
        }
    }
    parser_expect(p, '}');
}

static const Type *completed_type(Parser *p, const Part *part) {
    const Type *type = part->type;
    if (type->kind != TYPE_ARRAY || type->length != LENGTH_UNKNOWN || type->length_expression)
        return type;
    if (part->value && part->value->kind != NODE_STRING)
        return type;
    return type_array(p->arena, type->base, part->value ? part->value->type->length : part->length);
}

static Node *build(Parser *p, const Part *part) {
    if (part->value)
        return part->value;
    if (!is_aggregate(part->type))
        return parser_integer(p, part->loc, type_basic(BASIC_INT), 0);
    Node *list = node_new(p->arena, NODE_INITIALIZER_LIST, part->loc, part->parts.count);
    list->type = completed_type(p, part);
    for (int i = 0; i < part->parts.count; i++) {
        const Part *inner = part->parts.items[i];
        list->kids[i] = parser_node(p, NODE_DESIGNATED, inner->loc, NULL, build(p, inner));
        if (part->type->kind == TYPE_RECORD)
            list->kids[i]->member = part->type->record->members.items[inner->index];
        else
            list->kids[i]->integer = (uint64_t)inner->index;
    }
    return list;
}

Node *parse_initializer(Parser *p, const Type **type) {
    Position first = p->at;
    Initializer in = {.p = p};
    Part object = {.type = *type, .loc = peek(p)->loc};
    if (peek_kind(p, 0) == '{')
        parse_braces(&in, &object);
    else
        set_value(p, &object, parse_assignment(p));
    *type = completed_type(p, &object);
    if (in.unsupported_range)
        return parser_unsupported(p, in.unsupported_range->loc, *type, "a designator range this long or with calls");
    return object.value ? object.value : parser_finish(p, build(p, &object), first);
}
