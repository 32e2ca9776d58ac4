/* A probe sees the window as it is at that line, but a replay gives only its last picture. So a second frame
   draws the window off the screen, takes snapshots of what is probed, and pastes those side by side. The
   window as it ends lies at the top left, so that the pipelines are compared on all of it. */
#include "piglit/recorder.h"

#include "raster/bits.h"
#include "raster/shorthand.h"

static bool is_depth(const rg_piglit_probe *probe)
{
    return probe->channels == RG_PIGLIT_DEPTH;
}

bool rg_piglit_needs_sheet(const rg_piglit_checks *checks, const rg_frame *window)
{
    for (size_t i = 0; i < checks->probes.count; i++)
        if (is_depth(&checks->probes.items[i]) ||
            checks->probes.items[i].command_count < window->command_count)
            return true;
    return false;
}

static rg_rect join(rg_rect a, rg_rect b)
{
    int32_t x = rg_min(a.x, b.x), y = rg_min(a.y, b.y);
    return (rg_rect){x, y, rg_max(a.x + a.width, b.x + b.width) - x,
                     rg_max(a.y + a.height, b.y + b.height) - y};
}

/* In rows, from the top left. */
static rg_rect next_place(const rg_piglit_recorder *recorder, int32_t width, int32_t height)
{
    rg_rect place = {0, 0, width, height};
    const rg_piglit_cutting *first = recorder->cuttings.items;
    size_t count = recorder->cuttings.count;
    rg_rect last = first[count - 1].place;
    if (last.x + last.width + width <= 2 * RG_PIGLIT_SIDE)
        return (rg_rect){last.x + last.width, last.y, width, height};
    for (; count > 0 && first[count - 1].place.y == last.y; count--)
        place.y = rg_max(place.y, last.y + first[count - 1].place.height);
    return place;
}

void rg_piglit_begin_sheet(rg_piglit_recorder *recorder)
{
    rg_size size = recorder->request->context.size;
    rg_need_push(&recorder->cuttings,
                 (rg_piglit_cutting){.place = {0, 0, (int32_t)size.width, (int32_t)size.height},
                                     .line = recorder->line});
}

static bool cut_out_window(rg_piglit_recorder *recorder)
{
    rg_piglit_cutting *whole = recorder->cuttings.items;
    whole->snapshot =
        rg_frame_snapshot_of(recorder->state.frame, recorder->state.window, rg_piglit_origin(recorder),
                             &(rg_snapshot_desc){.source = RG_SNAPSHOT_COLOR}, rg_piglit_error(recorder));
    return whole->snapshot.id;
}

static bool cut_out(rg_piglit_recorder *recorder, rg_rect box, bool of_depth, uint32_t line)
{
    rg_piglit_state *state = &recorder->state;
    rg_piglit_cutting cutting = {
        .place = next_place(recorder, box.width, box.height), .is_depth = of_depth, .line = line};
    if (cutting.place.y + box.height > RG_PIGLIT_SHEET_PIXELS / (2 * RG_PIGLIT_SIDE))
        return rg_piglit_lack(recorder->fault, line,
                              "the probes between draws see more than the limit of %d pixels",
                              RG_PIGLIT_SHEET_PIXELS);
    const rg_snapshot_desc part = {
        .source = of_depth ? RG_SNAPSHOT_DEPTH : RG_SNAPSHOT_COLOR, .has_rect = true, .rect = box};
    cutting.snapshot = rg_frame_snapshot_of(state->frame, state->window, (rg_origin){state->file, line, 0},
                                            &part, rg_piglit_error(recorder));
    rg_need_push(&recorder->cuttings, cutting);
    return cutting.snapshot.id;
}

/* One cutting serves all the waiting probes of colour, and another those of depth. */
static bool cut_out_kind(rg_piglit_recorder *recorder, bool of_depth)
{
    rg_piglit_probe *probes = recorder->checks->probes.items;
    rg_rect box = {0};
    uint32_t line = 0;
    for (uint32_t i = recorder->probes_cut; i < recorder->state.probe_count; i++) {
        if (is_depth(&probes[i]) == of_depth) {
            box = line ? join(box, probes[i].area) : probes[i].area;
            line = line ? line : probes[i].line;
        }
    }
    if (!line || !cut_out(recorder, box, of_depth, line))
        return !line;
    rg_rect place = recorder->cuttings.items[recorder->cuttings.count - 1].place;
    for (uint32_t i = recorder->probes_cut; i < recorder->state.probe_count; i++) {
        if (is_depth(&probes[i]) == of_depth) {
            probes[i].seen_x = (uint32_t)(place.x + probes[i].area.x - box.x);
            probes[i].seen_y = (uint32_t)(place.y + probes[i].area.y - box.y);
        }
    }
    return true;
}

bool rg_piglit_cut_out_probes(rg_piglit_recorder *recorder)
{
    if (!recorder->state.window.id)
        return true;
    bool ok = cut_out_kind(recorder, false) && cut_out_kind(recorder, true);
    recorder->probes_cut = recorder->state.probe_count;
    return ok;
}

/* Copies texture 0 to the place whose corner the two uniforms give. A depth is copied as its bits. */
static rg_program add_copier(rg_frame *frame, bool of_depth, rg_error *error)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value at[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value pixel = rg_op0(b, axis ? RG_OP_PIXEL_Y : RG_OP_PIXEL_X, 0);
        at[axis] = rg_op2(b, RG_OP_SUB, pixel, rg_uniform_word(b, axis));
    }
    rg_value texel = rg_op3(b, RG_OP_FETCH, at[0], at[1], rg_bits(b, 0));
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, of_depth ? rg_opn(b, RG_OP_UNPACK, 0, texel) : texel);
    rg_program_desc desc;
    rg_program program =
        rg_builder_finish(b, &desc, error) ? rg_frame_add_program(frame, &desc, error) : (rg_program){0};
    rg_builder_destroy(b);
    return program;
}

static bool paste(rg_piglit_recorder *recorder, const rg_piglit_cutting *cutting, rg_program copier)
{
    rg_frame *frame = recorder->state.frame;
    rg_error *error = rg_piglit_error(recorder);
    rg_rect place = cutting->place;
    const float corners[] = {(float)place.x, (float)place.y, (float)(place.x + place.width),
                             (float)(place.y + place.height)};
    const rg_mesh_desc mesh = {.topology = RG_TOPOLOGY_RECTANGLES,
                               .vertex_count = 2,
                               .attributes = &(rg_attribute){{"position"}, 2, corners},
                               .attribute_count = 1};
    const rg_draw_desc draw = {.mesh = rg_frame_add_mesh(frame, &mesh, error),
                               .fragment_program = copier,
                               .uniforms = (uint32_t[]){(uint32_t)place.x, (uint32_t)place.y},
                               .uniform_count = 2,
                               .textures = &(rg_texture_binding){.texture = cutting->snapshot},
                               .texture_count = 1};
    return draw.mesh.id && rg_frame_draw(frame, (rg_target){0},
                                         (rg_origin){recorder->state.file, cutting->line, 0}, &draw, error);
}

bool rg_piglit_paste_sheet(rg_piglit_recorder *recorder)
{
    rg_frame *frame = recorder->state.frame;
    rg_error *error = rg_piglit_error(recorder);
    rg_program copiers[2] = {0};
    rg_rect sheet = {0};
    bool ok = rg_piglit_cut_out_probes(recorder) && cut_out_window(recorder);
    for (size_t i = 0; i < recorder->cuttings.count; i++)
        sheet = join(sheet, recorder->cuttings.items[i].place);
    ok = ok && rg_frame_resize(frame, (uint32_t)sheet.width, (uint32_t)sheet.height, error);
    for (size_t i = 0; ok && i < recorder->cuttings.count; i++) {
        const rg_piglit_cutting *cutting = &recorder->cuttings.items[i];
        rg_program *copier = &copiers[cutting->is_depth];
        if (!copier->id)
            *copier = add_copier(frame, cutting->is_depth, error);
        ok = copier->id && paste(recorder, cutting, *copier);
    }
    return ok;
}
