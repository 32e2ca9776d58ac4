#include "timing/tables.h"

#include "os/json.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *heading;
    const char *path; /* of a field, with dots */
    double scale;     /* 0 for text */
    int decimals;
    const char *unit;
    bool is_rate; /* gets more decimals where it would have fewer than two digits */
} column;

enum { MOST_COLUMNS = 17, MOST_DECIMALS = 9 };

typedef struct {
    const char *list, *title, *note;
    const char *needs; /* a field that a row must have, or NULL */
    column columns[MOST_COLUMNS];
} layout;

/* clang-format off */
#define TEXT(heading, path) {heading, path, 0, 0, "", false}
#define NUMBER(heading, path, decimals) {heading, path, 1, decimals, "", false}
#define TIMES(heading, path) {heading, path, 1, 2, "x", false}
#define PERCENT(heading, path) {heading, path, 100, 0, "%", false}
#define MILLISECONDS(heading, path) {heading, path, 1e3, 3, "", false}
#define MEGABYTES(heading, path) {heading, path, 1e-6, 1, "", false}
#define RATE(heading, path, decimals) {heading, path, 1, decimals, "", true}
#define CASE TEXT("case", "case")
#define PIPELINE TEXT("pipeline", "pipeline"), TEXT("engine", "engine")
#define THREADS NUMBER("threads", "threads", 0)

static const layout LAYOUTS[] = {
    {"results", "Speed",
     "Rates are at the median. Spread is between the quartiles. Fills: a fragment's time over a pixel's in memset. "
     "/scalar is the pipeline's interpreter over scalar, on any row. No replay includes compiling.",
     "seconds.median",
     {CASE, PIPELINE, THREADS, RATE("Mpixel/s", "mpixels_per_second", 1),
      RATE("Mtri/s", "mtriangles_per_second", 4), MILLISECONDS("ms", "seconds.median"),
      MILLISECONDS("best", "seconds.min"), PERCENT("spread", "seconds.spread"),
      MILLISECONDS("compile ms", "compile_seconds"), TIMES("/scalar", "gain_over_scalar"),
      TIMES("/interpreter", "gain_over_interpreter"), TIMES("/1 thread", "gain_over_one_thread"),
      TIMES("/peer", "gain_over_peer"), NUMBER("fills", "time_over_fill", 1), TEXT("right", "pixels_right")}},
    {"results", "Emulated",
     "Instructions executed for each fragment, without compiling. Emulated time is not a speed.",
     "instructions",
     {CASE, PIPELINE, NUMBER("instructions/pixel", "instructions_per_pixel", 2),
      NUMBER("interpreter", "interpreter_instructions_per_pixel", 2),
      NUMBER("scalar Arm", "scalar_instructions_per_pixel", 2),
      NUMBER("compiler/interpreter", "instructions_over_interpreter", 3),
      NUMBER("interpreter/scalar", "instructions_over_scalar", 3), TEXT("right", "pixels_right")}},
    {"peers", "Peers", "", NULL,
     {CASE, TEXT("peer", "peer"), THREADS, RATE("Mpixel/s", "mpixels_per_second", 1),
      MILLISECONDS("ms", "seconds.median"), MILLISECONDS("best", "seconds.min"),
      PERCENT("spread", "seconds.spread"), NUMBER("pixels off", "differing_pixels", 0),
      TEXT("same picture", "same_picture")}},
    {"frames", "Frames", "Recording runs the scene and its front end once, before any replay.", NULL,
     {CASE, MILLISECONDS("recording ms", "record_seconds"), NUMBER("passes", "passes", 0),
      NUMBER("draws", "draws", 0), NUMBER("triangles", "triangles", 0), NUMBER("drawn", "triangles_drawn", 0),
      NUMBER("pixels/triangle", "pixels_per_triangle", 1), NUMBER("overdraw", "overdraw.mean", 2),
      NUMBER("most", "overdraw.most", 0), TEXT("heat map", "heat_map")}},
    {"frames", "Front-end counters", "", "counters", {CASE, TEXT("counters", "counters")}},
    {"profiles", "Profile", "Milliseconds in each stage, on one thread.", NULL,
     {CASE, PIPELINE, MILLISECONDS("vertex", "stages.vertex.seconds"), MILLISECONDS("bin", "stages.bin.seconds"),
      MILLISECONDS("cover", "stages.cover.seconds"), MILLISECONDS("shade", "stages.shade.seconds"),
      MILLISECONDS("output", "stages.output.seconds"), MILLISECONDS("transfer", "stages.transfer.seconds"),
      PERCENT("lane occupancy", "lane_occupancy"), TEXT("limited by", "limited_by")}},
    {"sweep", "Triangle size", "", NULL,
     {PIPELINE, NUMBER("pixels/triangle", "pixels_per_triangle", 1), RATE("Mpixel/s", "mpixels_per_second", 1),
      RATE("Mtri/s", "mtriangles_per_second", 4), PERCENT("lane occupancy", "lane_occupancy"),
      TEXT("limited by", "limited_by")}},
    {"crossovers", "Crossover", "Smaller triangles than these get less than half of the best pixel rate.", NULL,
     {PIPELINE, NUMBER("pixels/triangle", "pixels_per_triangle", 0)}},
    {"scaling", "Ten times the work", "", NULL,
     {TEXT("ten times the", "quantity"), PIPELINE, MILLISECONDS("ms", "small.seconds.median"),
      MILLISECONDS("then", "large.seconds.median"), TIMES("time", "time_ratio"), MEGABYTES("MB", "small.bytes"),
      MEGABYTES("then", "large.bytes"), TIMES("memory", "memory_ratio")}},
    {"commands", "Commands", "Each run is timed from its start to its exit. Rates are at the median.", NULL,
     {TEXT("name", "case"), RATE("Mpixel/s", "mpixels_per_second", 1), MILLISECONDS("ms", "seconds.median"),
      MILLISECONDS("best", "seconds.min"), PERCENT("spread", "seconds.spread"), NUMBER("runs", "runs", 0),
      TEXT("command", "command")}},
    {"comparisons", "Speed gate",
     "Time is each row's over the other side's, with its 99% interval. Control is one side's over its own.", NULL,
     {CASE, PIPELINE, TEXT("other's engine", "other_engine"), THREADS, TEXT("verdict", "verdict"),
      NUMBER("time", "time.ratio", 3),
      NUMBER("from", "time.low", 3), NUMBER("to", "time.high", 3), NUMBER("control from", "control.low", 3),
      NUMBER("to", "control.high", 3), NUMBER("rounds", "rounds", 0), NUMBER("pixels off", "differing_pixels", 0)}},
    {"skipped", "Skipped", "", NULL, {TEXT("what", "what"), TEXT("why", "why")}},
};
/* clang-format on */

/* NULL for a field that is missing, null or empty. */
static json_t *field_at(const json_t *row, const char *path)
{
    size_t length = strcspn(path, ".");
    json_t *field = json_object_getn(row, path, length);
    while (path[length]) {
        path += length + 1;
        length = strcspn(path, ".");
        field = json_object_getn(field, path, length);
    }
    return json_is_null(field) || (json_is_object(field) && json_object_size(field) == 0) ? NULL : field;
}

static json_t *counters_cell(json_t *counters)
{
    json_t *cell = json_string("");
    const char *name;
    json_t *value;
    json_object_foreach (counters, name, value) {
        json_t *longer =
            rg_json_format("%s%s%s: %lld", json_string_value(cell), json_string_length(cell) ? ", " : "",
                           name, json_integer_value(value));
        json_decref(cell);
        cell = longer;
    }
    return cell;
}

static json_t *cell_of(const json_t *row, const column *wanted)
{
    json_t *field = field_at(row, wanted->path);
    if (!field)
        return json_string("-");
    if (json_is_boolean(field))
        return json_string(json_is_true(field) ? "yes" : "NO");
    if (json_is_object(field))
        return counters_cell(field);
    if (!json_is_number(field))
        return json_incref(field);
    double value = json_number_value(field) * wanted->scale;
    int decimals = wanted->decimals;
    while (wanted->is_rate && value > 0 && value * pow(10, decimals) < 10 && decimals < MOST_DECIMALS)
        decimals++;
    return rg_json_format("%.*f%s", decimals, value, wanted->unit);
}

static bool any_has(const json_t *rows, const char *path)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (field_at(json_array_get(rows, i), path))
            return true;
    return false;
}

static json_t *table_of(const layout *plan, const json_t *rows)
{
    json_t *lines = json_array();
    json_t *numeric = json_array();
    for (size_t i = 0; i <= json_array_size(rows); i++)
        json_array_append_new(lines, json_array());
    for (const column *wanted = plan->columns; wanted->heading; wanted++) {
        if (!any_has(rows, wanted->path))
            continue;
        json_array_append_new(numeric, json_boolean(wanted->scale != 0));
        json_array_append_new(json_array_get(lines, 0), json_string(wanted->heading));
        for (size_t i = 0; i < json_array_size(rows); i++)
            json_array_append_new(json_array_get(lines, i + 1), cell_of(json_array_get(rows, i), wanted));
    }
    return json_pack("{s:s, s:s, s:o, s:o}", "title", plan->title, "note", plan->note, "rows", lines,
                     "numeric", numeric);
}

json_t *rg_bench_tables(const json_t *figures)
{
    json_t *tables = json_array();
    for (const layout *plan = LAYOUTS; plan < LAYOUTS + sizeof LAYOUTS / sizeof *LAYOUTS; plan++) {
        json_t *rows = json_array();
        size_t i;
        json_t *row;
        json_array_foreach (json_object_get(figures, plan->list), i, row)
            if (!plan->needs || field_at(row, plan->needs))
                json_array_append(rows, row);
        if (json_array_size(rows) > 0)
            json_array_append_new(tables, table_of(plan, rows));
        json_decref(rows);
    }
    return tables;
}
