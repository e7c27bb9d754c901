#include "runtime/core/profile_output.h"

#include "runtime/core/context.h"

enum { NUMBER_TEXT_SIZE = 48, FIGURES_INDENT = 16 };

/* With %f, the program's locale would decide the decimal point. */
static const char *seconds_text(double seconds, char text[NUMBER_TEXT_SIZE]) {
    const long long billion = 1000000000;
    long long nanoseconds = seconds > 0 ? (long long)(seconds * (double)billion + 0.5) : 0;
    snprintf(text, NUMBER_TEXT_SIZE, "%lld.%09lld", nanoseconds / billion, nanoseconds % billion);
    return text;
}

static const char *figure_text(const ModelFigure *figure, char text[NUMBER_TEXT_SIZE]) {
    const long long parts = 10000;
    long long share =
        figure->whole ? (long long)((double)figure->count / (double)figure->whole * (double)parts + 0.5) : 0;
    if (figure->is_share)
        snprintf(text, NUMBER_TEXT_SIZE, "%lld.%04lld", share / parts, share % parts);
    else
        snprintf(text, NUMBER_TEXT_SIZE, "%lld", figure->count);
    return text;
}

/* A share of nothing has no value. */
static bool is_defined(const ModelFigure *figure) {
    return !figure->is_share || figure->whole;
}

/* The length of the well-formed UTF-8 sequence of several bytes at `text`, or 0. */
static int multibyte_length(const unsigned char *text) {
    static const unsigned long least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0xc0 || text[0] > 0xf7)
        return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    unsigned long code = text[0] & (0x7f >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

/* A byte that is not UTF-8 is taken for Latin-1. */
static void print_json_string(FILE *out, const char *string) {
    fputc('"', out);
    for (const unsigned char *text = (const unsigned char *)string; *text;) {
        int length = multibyte_length(text);
        if (length)
            fwrite(text, 1, length, out);
        else if (*text < ' ' || *text > '~')
            fprintf(out, "\\u%04x", *text);
        else
            fprintf(out, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
        text += length ? length : 1;
    }
    fputc('"', out);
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

static bool ran_elsewhere(const Profile *profile, const KernelRecord *kernel) {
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
    for (const KernelRecord *kernel = profile->kernels; kernel; kernel = kernel->next) {
        fputs(kernel == profile->kernels ? "\n  {\"file\": " : ",\n  {\"file\": ", out);
        print_json_string(out, kernel->file);
        fprintf(out, ", \"line\": %d, \"launches\": %lld, \"gangs\": %lld, \"workers\": %d, \"vector_length\": %d",
                (int)kernel->line.start, kernel->launches, kernel->gangs, kernel->workers, kernel->vector_length);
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

void print_profile_as_table(FILE *out, const Profile *profile) {
    char seconds[NUMBER_TEXT_SIZE];
    fprintf(out, "accc profile: target %s, device %s%s\n", target_name(profile), device_name(profile),
            is_simulated(profile) ? " (simulated)" : "");
    fprintf(out, "%lld launches, %lld bytes to the device, %lld bytes to the host, %s seconds\n", profile->launches,
            profile->bytes_to_device, profile->bytes_to_host, seconds_text(profile->seconds, seconds));
    if (is_timed(profile))
        print_model_as_text(out, &profile->model, 0);
    if (profile->kernels)
        fprintf(out, "%14s %9s %10s %8s %7s  %s\n", "seconds", "launches", "gangs", "workers", "vector", "kernel");
    for (const KernelRecord *kernel = profile->kernels; kernel; kernel = kernel->next) {
        fprintf(out, "%14s %9lld %10lld %8d %7d  %s:%d", seconds_text(kernel->seconds, seconds), kernel->launches,
                kernel->gangs, kernel->workers, kernel->vector_length, kernel->file, (int)kernel->line.start);
        if (ran_elsewhere(profile, kernel))
            fprintf(out, " on %s", kernel->target->name);
        fputc('\n', out);
        if (kernel->model.has_costs)
            print_model_as_text(out, &kernel->model, FIGURES_INDENT);
    }
}
