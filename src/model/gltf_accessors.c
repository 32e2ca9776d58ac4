/* Decoding glTF accessors, to floats or to indices. */
#include "model/gltf.h"
#include "os/text.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "buffers are read in the host's byte order");

typedef struct {
    size_t type, component_size;
    uint32_t rows, columns;
    size_t column_size; /* a matrix's columns start at multiples of four bytes */
    bool normalized;
} layout;

static bool read_component_type(rg_gltf *gltf, const json_t *owner, layout *element)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    if (!rg_gltf_size(gltf, owner, "componentType", &element->type))
        return false;
    size_t row = element->type - RG_GLTF_BYTE;
    element->column_size = element->component_size = row < sizeof sizes ? sizes[row] : 0;
    element->rows = element->columns = 1;
    return element->component_size ||
           rg_import_fail(gltf->import, "its componentType %zu is not one of glTF's", element->type);
}

static bool read_layout(rg_gltf *gltf, const json_t *accessor, layout *element)
{
    static const struct {
        const char *name;
        uint32_t rows, columns;
    } shapes[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                  {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    if (!read_component_type(gltf, accessor, element))
        return false;
    const char *name = rg_gltf_text(accessor, "type");
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        if (strcmp(name, shapes[i].name) != 0)
            continue;
        element->rows = shapes[i].rows;
        element->columns = shapes[i].columns;
        element->column_size = element->rows * element->component_size;
        if (element->columns > 1)
            element->column_size += -element->column_size % 4;
        return true;
    }
    return rg_import_fail(gltf->import, "its type \"%s\" is not one of glTF's", name);
}

static uint32_t unsigned_at(const uint8_t *bytes, size_t size)
{
    uint32_t word;
    if (size < 4)
        return size == 1 ? bytes[0] : bytes[0] | (uint32_t)bytes[1] << 8;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static float float_at(const uint8_t *bytes, const layout *element)
{
    float value, most;
    uint32_t word = unsigned_at(bytes, element->component_size);
    switch (element->type) {
    case RG_GLTF_FLOAT: memcpy(&value, &word, sizeof value); return value;
    case RG_GLTF_BYTE:
        value = (int8_t)word;
        most = INT8_MAX;
        break;
    case RG_GLTF_SHORT:
        value = (int16_t)word;
        most = INT16_MAX;
        break;
    default: value = (float)word; most = (float)(UINT32_MAX >> (32 - 8 * element->component_size));
    }
    if (!element->normalized)
        return value;
    return value < -most ? -1 : value / most;
}

/* Into `floats`, or else into `indices`. */
static void decode_element(const uint8_t *bytes, const layout *element, const rg_gltf_decoded *into,
                           size_t at)
{
    if (!into->floats) {
        into->indices[at] = unsigned_at(bytes, element->component_size);
        return;
    }
    float *out = &into->floats[at * into->components];
    for (size_t column = 0; column < element->columns; column++)
        for (size_t row = 0; row < element->rows; row++)
            *out++ = float_at(bytes + column * element->column_size + row * element->component_size, element);
}

void rg_gltf_note_elements(rg_gltf *gltf, size_t count)
{
    gltf->most_elements = count > gltf->most_elements ? count : gltf->most_elements;
}

/* The parts of a sparse accessor have no gaps, whatever their views say. */
static bool read_elements(rg_gltf *gltf, const json_t *owner, const layout *element, size_t count,
                          bool strided, rg_gltf_view *view)
{
    size_t size = element->columns * element->column_size;
    if (!rg_gltf_read_view(gltf, owner, view))
        return false;
    if (!strided || !view->stride)
        view->stride = size;
    size_t needed = count ? (count - 1) * view->stride + size : 0;
    if (needed > view->size)
        return rg_import_fail(gltf->import,
                              "its %zu elements need %zu bytes, but its buffer view has only %zu", count,
                              needed, view->size);
    rg_gltf_note_elements(gltf, count);
    return true;
}

static bool is_unsigned(const layout *element)
{
    return element->type == RG_GLTF_UNSIGNED_BYTE || element->type == RG_GLTF_UNSIGNED_SHORT ||
           element->type == RG_GLTF_UNSIGNED_INT;
}

static bool apply_sparse(rg_gltf *gltf, const json_t *sparse, const layout *element,
                         const rg_gltf_decoded *into)
{
    const json_t *indices = json_object_get(sparse, "indices");
    layout index = {0};
    size_t count;
    rg_gltf_view places, values;
    if (!rg_gltf_size(gltf, sparse, "count", &count) || !rg_import_spend(gltf->import, count) ||
        !read_component_type(gltf, indices, &index) ||
        !read_elements(gltf, indices, &index, count, false, &places) ||
        !read_elements(gltf, json_object_get(sparse, "values"), element, count, false, &values))
        return false;
    if (!is_unsigned(&index))
        return rg_import_fail(gltf->import, "its indices must be unsigned integers");
    for (size_t i = 0; i < count; i++) {
        uint32_t at = unsigned_at(places.bytes + i * places.stride, index.component_size);
        if (at >= into->count)
            return rg_import_fail(gltf->import, "index %u is out of range for %u elements", at, into->count);
        decode_element(values.bytes + i * values.stride, element, into, at);
    }
    return true;
}

void *rg_gltf_room_for_numbers(rg_gltf *gltf, uint64_t count)
{
    uint64_t limit = (uint64_t)gltf->import->options.size_limit * RG_MODEL_NUMBERS_PER_SIZE;
    if (!rg_within_limit(gltf->decoded_numbers + count, limit, "numbers in all accessors",
                         gltf->import->error))
        return NULL;
    gltf->decoded_numbers += count;
    void *room = calloc(count + 1, sizeof(float));
    if (!room)
        rg_fail_memory(gltf->import->error);
    return room;
}

/* Colours and weights are fractions even where an exporter forgets to say so. */
bool rg_gltf_is_normalized(const json_t *accessor, const char *key)
{
    if (rg_starts_with(key, "JOINTS_"))
        return false;
    return json_is_true(json_object_get(accessor, "normalized")) || rg_starts_with(key, "COLOR_") ||
           rg_starts_with(key, "WEIGHTS_");
}

static bool decode(rg_gltf *gltf, const json_t *accessor, const char *key, bool as_indices,
                   rg_gltf_decoded *kept)
{
    layout element = {.normalized = rg_gltf_is_normalized(accessor, key)};
    size_t count;
    rg_gltf_view view = {0};
    if (!read_layout(gltf, accessor, &element) || !rg_gltf_size(gltf, accessor, "count", &count))
        return false;
    if (!json_object_get(accessor, "count"))
        return rg_import_fail(gltf->import, "\"count\" is missing");
    if (as_indices && (element.type == RG_GLTF_FLOAT || element.rows != 1))
        return rg_import_fail(gltf->import, "it must hold single integers");
    if (json_object_get(accessor, "bufferView") &&
        !read_elements(gltf, accessor, &element, count, true, &view))
        return false;
    if (count > gltf->most_elements &&
        !rg_within_limit(count, RG_MAX_EMPTY_ELEMENTS, "elements without a buffer view", gltf->import->error))
        return false;
    rg_gltf_decoded fresh = {.count = (uint32_t)count, .components = element.rows * element.columns};
    if ((kept->floats || kept->indices) && (kept->count != count || kept->components != fresh.components))
        return rg_import_fail(gltf->import, "it does not match its Draco data");
    void *room = rg_gltf_room_for_numbers(gltf, (uint64_t)count * fresh.components);
    if (!room)
        return false;
    fresh.floats = as_indices ? NULL : room;
    fresh.indices = as_indices ? room : NULL;
    for (size_t i = 0; view.bytes && i < count; i++)
        decode_element(view.bytes + i * view.stride, &element, &fresh, i);
    const json_t *sparse = json_object_get(accessor, "sparse");
    if (sparse && !apply_sparse(gltf, sparse, &element, &fresh)) {
        free(room);
        return rg_fail_in(gltf->import->error, "sparse");
    }
    *kept = (rg_gltf_decoded){as_indices ? kept->floats : room, as_indices ? room : kept->indices,
                              fresh.count, fresh.components, kept->draco};
    return true;
}

static bool read_accessor(rg_gltf *gltf, const json_t *object, const char *key, bool as_indices,
                          rg_gltf_decoded *decoded)
{
    const json_t *accessor;
    size_t number;
    *decoded = (rg_gltf_decoded){0};
    if (!rg_gltf_follow(gltf, object, key, "accessors", &accessor, &number))
        return false;
    if (!accessor)
        return true;
    rg_gltf_decoded *kept = &gltf->accessors[number];
    if ((as_indices ? !kept->indices : !kept->floats) && !decode(gltf, accessor, key, as_indices, kept))
        return rg_fail_in(gltf->import->error, "%s (accessor %zu)", key, number);
    *decoded = *kept;
    return true;
}

bool rg_gltf_read_floats(rg_gltf *gltf, const json_t *object, const char *key, uint32_t components,
                         rg_gltf_floats *floats)
{
    rg_gltf_decoded decoded;
    bool ok = read_accessor(gltf, object, key, false, &decoded);
    *floats = (rg_gltf_floats){decoded.floats, decoded.count, decoded.components};
    return ok && (!floats->values || floats->components >= components ||
                  rg_import_fail(gltf->import, "%s needs %u numbers in each element, but has %u", key,
                                 components, floats->components));
}

bool rg_gltf_read_exactly(rg_gltf *gltf, const json_t *object, const char *key, uint32_t components,
                          uint32_t count, const char *what, rg_gltf_floats *floats)
{
    return rg_gltf_read_floats(gltf, object, key, components, floats) &&
           (!floats->values || floats->count == count ||
            rg_import_fail(gltf->import, "%s has %u values for %u %s", key, floats->count, count, what));
}

bool rg_gltf_read_indices(rg_gltf *gltf, const json_t *primitive, const uint32_t **indices, uint32_t *count)
{
    rg_gltf_decoded decoded;
    bool ok = read_accessor(gltf, primitive, "indices", true, &decoded);
    *indices = decoded.indices;
    *count = decoded.count;
    return ok;
}
