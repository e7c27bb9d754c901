/* The outline of the host code, in both directions. */
#include "xcodeml/xml/reader.h"
#include "xcodeml/xml/writer.h"

static const char *const step_tags[] = {[FLOW_PLAIN] = "plainStep",
                                        [FLOW_REGION] = "regionStep",
                                        [FLOW_RETURN] = "returnStep",
                                        [FLOW_SEQUENCE] = "sequenceStep",
                                        [FLOW_CHOICE] = "choiceStep",
                                        [FLOW_LOOP] = "loopStep",
                                        NULL};
static const char *const place_words[] = {[FLOW_NO_PLACE] = "none",
                                          [FLOW_AMONG_STATEMENTS] = "statements",
                                          [FLOW_AMONG_DECLARATIONS] = "declarations",
                                          [FLOW_AS_BODY] = "body",
                                          NULL};

static void write_step(Writer *writer, Element *parent, const FlowStep *step, const char *outer_file) {
    Element *element = write_element(writer, parent, step_tags[step->kind]);
    write_location(writer, element, step->loc, outer_file);
    write_string(writer, element, "place", place_words[step->place]);
    write_number(writer, element, "begin", (int64_t)step->begin);
    write_number(writer, element, "end", (int64_t)step->end);
    write_string(writer, element, "condition", step->condition);
    write_string(writer, element, "observer", step->observer);
    write_number(writer, element, "computes", step->computes);
    write_number(writer, element, "launches", step->launches);
    LIST_FOR (function, step->calls)
        write_number(writer, write_element(writer, element, "callee"), "index", function);
    LIST_FOR (inner, step->steps)
        write_step(writer, element, inner, step->loc.file);
}

void write_host_flow(Writer *writer, Element *root) {
    if (writer->unit->host_flow.count == 0)
        return;
    Element *flow = write_element(writer, root, "hostFlow");
    LIST_FOR (function, writer->unit->host_flow) {
        Element *element = write_element(writer, flow, "hostFunction");
        write_string(writer, element, "name", function->name);
        write_insertion_points(writer, element, writer->unit->language == LANGUAGE_FORTRAN ? &function->points : NULL);
        write_step(writer, element, function->body, NULL);
    }
}

static FlowStep *read_step(Reader *reader, Element *element, int function_count, Context context) {
    if (++context.depth >= TREE_DEPTH_LIMIT)
        reader_fail(reader, element, "nested more than %d deep", TREE_DEPTH_LIMIT);
    Arena *arena = reader->unit->arena;
    FlowStep *step = ARENA_NEW(arena, FlowStep);
    step->kind = (FlowKind)read_word(reader, element, element->name, step_tags);
    step->loc = read_location(reader, element, context.file);
    step->place = (FlowPlace)read_word(reader, element, read_attribute(reader, element, "place"), place_words);
    step->end = (size_t)read_number(reader, element, "end", (int64_t)reader->unit->text_length);
    step->begin = (size_t)read_number(reader, element, "begin", (int64_t)step->end);
    step->condition = find_string(reader, element, "condition");
    step->observer = find_string(reader, element, "observer");
    step->computes = read_flag(reader, element, "computes");
    step->launches = (int)read_number(reader, element, "launches", 2);
    for (Element *callee; (callee = find_child(element, "callee"));)
        LIST_PUSH(arena, step->calls, (int)read_number(reader, callee, "index", function_count - 1));
    context.file = step->loc.file;
    for (Element *inner; step->kind >= FLOW_SEQUENCE && (inner = find_child(element, NULL));)
        LIST_PUSH(arena, step->steps, read_step(reader, inner, function_count, context));
    return step;
}

void read_host_flow(Reader *reader, Element *flow) {
    Unit *unit = reader->unit;
    for (Element *element; (element = find_child(flow, "hostFunction"));) {
        FlowFunction *function = ARENA_NEW(unit->arena, FlowFunction);
        function->name = arena_strdup(unit->arena, read_attribute(reader, element, "name"));
        if (unit->language == LANGUAGE_FORTRAN)
            function->points = *read_insertion_points(reader, read_child(reader, element, "insertionPoints"));
        function->body = read_step(reader, read_child(reader, element, step_tags[FLOW_SEQUENCE]), flow->children.count,
                                   (Context){0});
        LIST_PUSH(unit->arena, unit->host_flow, function);
    }
}
