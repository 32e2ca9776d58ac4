#include "random/meshes.h"

#include "random/programs.h"

enum { MOST_CORNERS = 300 };

typedef enum { LARGE, SMALL, ON_GRID, SLIVERS, HUGE, WILD, SHAPE_COUNT } shape;

static float coordinate(dice *d, shape kind, float size, float previous)
{
    static const float far[] = {3e3f, 4e4f, 0x1p21f, 3e6f, 1e9f, 1e30f};
    static const float borders[] = {0, 0.5f, 63.5f, 64, 64.5f, 63.99609375f};
    switch (kind) {
    case SMALL: return one_in(d, 40) ? roll_real(d, 0, size) : previous + roll_real(d, -6, 6);
    case ON_GRID:
        return one_in(d, 3) ? ONE_OF(d, borders) : (float)roll_between(d, -8, 2 * (int32_t)size + 8) / 2;
    case SLIVERS: return one_in(d, 3) ? roll_real(d, -size, 2 * size) : previous + roll_real(d, -0.7f, 0.7f);
    case HUGE: {
        float reach = one_in(d, 3) ? size : ONE_OF(d, far);
        return roll_real(d, -reach, reach);
    }
    case WILD: return one_in(d, 3) ? roll_finite(d) : roll_real(d, 0, size);
    default: return roll_real(d, -size / 2, size * 1.5f);
    }
}

static void fill_positions(dice *d, shape kind, rg_size size, bool clip_space, uint32_t count,
                           uint32_t components, float *values)
{
    static const float extremes[] = {0, -0.0f, 1, 0.5f, 0x1p-140f};
    const float width = (float)size.width, height = (float)size.height;
    bool crosses_planes = one_in(d, 4), has_w = components == 4 && !one_in(d, 4), level = one_in(d, 4);
    float x = width / 2, y = height / 2;
    for (uint32_t i = 0; i < count; i++) {
        x = coordinate(d, kind, width, x);
        y = coordinate(d, kind, height, y);
        float z = level ? 0.5f : (crosses_planes ? roll_real(d, -0.7f, 1.7f) : roll_real(d, 0, 1));
        float w = has_w ? roll_real(d, crosses_planes ? -1 : 0.1f, 4) : 1;
        if (one_in(d, 20))
            z = ONE_OF(d, extremes);
        if (has_w && one_in(d, 30))
            w = kind == WILD ? roll_finite(d) : ONE_OF(d, extremes);
        float position[4] = {(clip_space ? x / width * 2 - 1 : x) * w,
                             (clip_space ? 1 - y / height * 2 : y) * w, z * w, w};
        for (uint32_t k = 0; k < components; k++)
            *values++ = rg_is_finite(position[k]) ? position[k] : 0;
    }
}

/* Some components are the same at every vertex, which the renderer treats specially. */
static void fill_values(dice *d, uint32_t count, uint32_t components, float reach, float *values)
{
    bool wild = one_in(d, 12);
    for (uint32_t k = 0; k < components; k++) {
        bool constant = one_in(d, 6);
        for (uint32_t i = 0; i < count; i++) {
            float value = wild && one_in(d, 4) ? roll_finite(d) : roll_real(d, 0.5f - reach, 0.5f + reach);
            values[i * components + k] = constant && i ? values[k] : value;
        }
    }
}

rg_mesh random_mesh(dice *d, rg_size size, bool clip_space, rg_frame *frame, rg_error *error)
{
    static const float uv_reaches[] = {0.05f, 0.5f, 2, 20};
    float positions[MOST_CORNERS * 4], uvs[MOST_CORNERS * 2], colors[MOST_CORNERS * 4];
    uint32_t indices[MOST_CORNERS], words[MOST_CORNERS * PROGRAM_PRIMITIVE_WORDS];
    shape kind = roll_below(d, SHAPE_COUNT);
    rg_attribute attributes[3] = {{{"position"}, 2 + rg_umin(roll_below(d, 5), 2), positions}};
    rg_mesh_desc mesh = {.attributes = attributes, .attribute_count = 1};
    mesh.topology = one_in(d, 2) ? RG_TOPOLOGY_TRIANGLES : roll_below(d, RG_TOPOLOGY_RECTANGLES + 1);
    mesh.vertex_count = 6 * (kind == SMALL ? 1 + roll_below(d, MOST_CORNERS / 6) : 1);
    fill_positions(d, kind, size, clip_space, mesh.vertex_count, attributes[0].components, positions);
    if (!one_in(d, 8)) {
        fill_values(d, mesh.vertex_count, 2, ONE_OF(d, uv_reaches), uvs);
        attributes[mesh.attribute_count++] = (rg_attribute){{"uv"}, 2, uvs};
    }
    if (!one_in(d, 3)) {
        uint32_t components = 3 + roll_below(d, 2);
        fill_values(d, mesh.vertex_count, components, 0.6f, colors);
        attributes[mesh.attribute_count++] = (rg_attribute){{"color"}, components, colors};
    }
    if (one_in(d, 3)) {
        mesh.indices = indices;
        mesh.index_count = mesh.vertex_count;
        for (uint32_t i = 0; i < mesh.index_count; i++)
            indices[i] = (i + roll_below(d, 4)) % mesh.vertex_count;
    }
    mesh.primitive_words = words;
    mesh.words_per_primitive = PROGRAM_PRIMITIVE_WORDS;
    for (uint32_t i = 0; i < rg_mesh_primitive_count(&mesh) * PROGRAM_PRIMITIVE_WORDS; i++)
        words[i] = roll(d);
    return rg_frame_add_mesh(frame, &mesh, error);
}
