#include "runtime/core/profile/profile_output.h"

#include "runtime/core/context.h"
#include "runtime/core/profile/advice.h"
#include "runtime/core/profile/json.h"

#include <stdlib.h>

enum { FIGURES_INDENT = 16, MOST_ROWS = 20 };

static const char *seconds_text(double seconds, char text[NUMBER_TEXT_SIZE]) {
    return decimal_text(seconds, 9, text);
}

static const char *figure_text(const ModelFigure *figure, char text[NUMBER_TEXT_SIZE]) {
    if (figure->is_share)
        return decimal_text((double)figure->count / (double)figure->whole, 4, text);
    snprintf(text, NUMBER_TEXT_SIZE, "%lld", figure->count);
    return text;
}

/* A share of nothing has no value. */
static bool is_defined(const ModelFigure *figure) {
    return !figure->is_share || figure->whole;
}

static const char *target_name(const Profile *profile) {
    return profile->context ? profile->context->target->name : "none";
}

static const char *device_name(const Profile *profile) {
    return profile->context ? profile->context->info.name : "none";
}

static bool is_simulated(const Profile *profile) {
    return profile->context && profile->context->driver->is_simulator;
}

static bool ran_elsewhere(const Profile *profile, const Record *kernel) {
    return kernel->target != profile->context->target;
}

static bool is_timed(const Profile *profile) {
    return profile->model.has_costs || (profile->context && profile->context->info.is_timed);
}

static void print_model_as_json(FILE *out, const ModelSum *model) {
    char text[NUMBER_TEXT_SIZE];
    fprintf(out, ", \"cycles\": %lld%s", model->cycles, model->is_rough ? ", \"rough\": true" : "");
    for (int i = 0; i < model->figure_count; i++)
        if (is_defined(&model->figures[i]))
            fprintf(out, ", \"%s\": %s", model->figures[i].name, figure_text(&model->figures[i], text));
}

void print_profile_as_json(FILE *out, const Profile *profile) {
    char seconds[NUMBER_TEXT_SIZE];
    fprintf(out, "{\"target\": \"%s\", \"device\": ", target_name(profile));
    print_json_string(out, device_name(profile));
    fprintf(out, ", \"simulated\": %s,\n", is_simulated(profile) ? "true" : "false");
    fprintf(out, " \"launches\": %lld, \"bytes_to_device\": %lld, \"bytes_to_host\": %lld, \"seconds\": %s",
            profile->launches, profile->bytes_to_device, profile->bytes_to_host,
            seconds_text(profile->seconds, seconds));
    if (is_timed(profile))
        print_model_as_json(out, &profile->model);
    fputs(",\n \"kernels\": [", out);
    const Record *kernels = profile->records.first[RECORD_KERNEL];
    for (const Record *kernel = kernels; kernel; kernel = kernel->next) {
        fputs(kernel == kernels ? "\n  {\"file\": " : ",\n  {\"file\": ", out);
        print_json_string(out, kernel->file);
        fprintf(out, ", \"line\": %d, \"launches\": %lld, \"gangs\": %lld, \"workers\": %d, \"vector_length\": %d",
                (int)kernel->line.start, kernel->count, kernel->shape.gangs, kernel->shape.workers,
                kernel->shape.vector_length);
        if (ran_elsewhere(profile, kernel))
            fprintf(out, ", \"target\": \"%s\"", kernel->target->name);
        fprintf(out, ", \"seconds\": %s", seconds_text(kernel->seconds, seconds));
        if (kernel->model.has_costs)
            print_model_as_json(out, &kernel->model);
        fputc('}', out);
    }
    fputs("]}\n", out);
}

/* Indented lines, under the row that they belong to. */
static void print_model_as_text(FILE *out, const ModelSum *model, int indent) {
    enum { FULL_LINE = 96 };
    char text[NUMBER_TEXT_SIZE];
    int column = fprintf(out, "%*s%lld %scycles", indent, "", model->cycles, model->is_rough ? "rough " : "");
    for (int i = 0; i < model->figure_count; i++) {
        if (!is_defined(&model->figures[i]))
            continue;
        column = column < FULL_LINE ? column + fprintf(out, ", ") : fprintf(out, ",\n%*s", indent, "");
        column += fprintf(out, "%s %s", model->figures[i].name, figure_text(&model->figures[i], text));
    }
    fputc('\n', out);
}

static void print_kernels(FILE *out, const Profile *profile) {
    char seconds[NUMBER_TEXT_SIZE];
    const Record *kernels = profile->records.first[RECORD_KERNEL];
    if (kernels)
        fprintf(out, "%14s %9s %10s %8s %7s  %s\n", "seconds", "launches", "gangs", "workers", "vector", "kernel");
    for (const Record *kernel = kernels; kernel; kernel = kernel->next) {
        fprintf(out, "%14s %9lld %10lld %8d %7d  %s:%d", seconds_text(kernel->seconds, seconds), kernel->count,
                kernel->shape.gangs, kernel->shape.workers, kernel->shape.vector_length, kernel->file,
                (int)kernel->line.start);
        if (ran_elsewhere(profile, kernel))
            fprintf(out, " on %s", kernel->target->name);
        fputc('\n', out);
        if (kernel->model.has_costs)
            print_model_as_text(out, &kernel->model, FIGURES_INDENT);
    }
}

static void print_costliest(FILE *out, const Profile *profile, RecordKind kind, const char *heading) {
    char seconds[NUMBER_TEXT_SIZE], place[PLACE_TEXT_SIZE];
    int count;
    const Record **sorted = records_by_cost(&profile->records, 1U << kind, &count);
    if (count)
        fprintf(out, "%14s %9s %27s  %s\n", "seconds", "times", "bytes", heading);
    for (int i = 0; i < count && i < MOST_ROWS; i++)
        fprintf(out, "%14s %9lld %27lld  %s %s\n", seconds_text(sorted[i]->seconds, seconds), sorted[i]->count,
                sorted[i]->bytes, place_text(record_place(sorted[i]), place), sorted[i]->name);
    if (count > MOST_ROWS)
        fprintf(out, "%14s and %d cheaper ones\n", "", count - MOST_ROWS);
    free(sorted);
}

void print_profile_as_table(FILE *out, const Profile *profile) {
    char seconds[NUMBER_TEXT_SIZE];
    fprintf(out, "accc profile: target %s, device %s%s", target_name(profile), device_name(profile),
            is_simulated(profile) ? " (simulated)" : "");
    if (profile->rank.number > 0 || profile->rank.count > 1)
        fprintf(out, ", rank %d", profile->rank.number);
    fprintf(out, "\n%lld launches, %lld bytes to the device, %lld bytes to the host, %s seconds\n", profile->launches,
            profile->bytes_to_device, profile->bytes_to_host, seconds_text(profile->seconds, seconds));
    if (is_timed(profile))
        print_model_as_text(out, &profile->model, 0);
    print_kernels(out, profile);
    print_costliest(out, profile, RECORD_TRANSFER, "transfer");
    print_costliest(out, profile, RECORD_COMMUNICATION, "communication");
    print_advice(out, &profile->records, profile->seconds);
}
