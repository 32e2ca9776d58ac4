/* Validating and recording targets, and the clears and snapshots that act on them whole. */
#include "raster/fields.h"
#include "raster/frame_storage.h"
#include "raster/planes.h"

bool rg_frame_append_target(rg_frame *frame, rg_target_desc desc, rg_error *error)
{
    struct rg_frame_storage *storage = frame->storage;
    uint32_t count = frame->target_count;
    if (desc.format == RG_FORMAT_DEPTH)
        return rg_fail(error, RG_ERROR_INPUT,
                       "a target's colours cannot have the format \"depth\"; every target has depth");
    if (!rg_fields_check(&rg_target_fields, &desc, error) ||
        !rg_frame_check_size(desc.width, desc.height, count ? "target" : "picture", error) ||
        !rg_within_limit(rg_color_bytes(&desc), RG_MAX_TARGET_BYTES, "bytes of colour in a target", error) ||
        !rg_frame_make_room(frame, &frame->targets, &storage->capacity.targets, count, sizeof *frame->targets,
                            "targets", error) ||
        !rg_frame_make_room(frame, &frame->target_descs, &storage->capacity.target_descs, count, sizeof desc,
                            "targets", error))
        return false;
    if (desc.colors == 1)
        desc.colors = 0;
    frame->targets[count] = (rg_size){desc.width, desc.height};
    frame->target_descs[frame->target_count++] = desc;
    return true;
}

rg_target rg_frame_add_target_as(rg_frame *frame, const rg_target_desc *desc, rg_error *error)
{
    return (rg_target){rg_frame_append_target(frame, *desc, error) ? frame->target_count - 1 : 0};
}

rg_target rg_frame_add_target(rg_frame *frame, uint32_t width, uint32_t height, rg_error *error)
{
    return rg_frame_add_target_as(frame, &(rg_target_desc){.width = width, .height = height}, error);
}

bool rg_frame_clear(rg_frame *frame, rg_target target, rg_origin origin, const rg_clear_desc *desc,
                    rg_error *error)
{
    rg_clear_desc clear = *desc;
    if (!rg_fields_check(&rg_clear_fields, &clear, error))
        return false;
    rg_command *command = rg_frame_begin_command(frame, RG_COMMAND_CLEAR, target, origin, error);
    if (!command)
        return false;
    if (clear.has_float_color) {
        clear.has_color = true;
        clear.color = rg_pack_color(clear.float_color);
        clear.has_float_color = frame->target_descs[target.id].format != RG_FORMAT_RGBA8;
    }
    command->clear = clear;
    frame->command_count++;
    return true;
}

static bool check_snapshot(const rg_target_desc *target, const rg_snapshot_desc *snapshot, rg_error *error)
{
    if (!rg_fields_check(&rg_snapshot_fields, snapshot, error))
        return false;
    uint32_t number = snapshot->number, colors = rg_target_colors(target);
    if (snapshot->source == RG_SNAPSHOT_COLOR && number >= colors)
        return rg_fail(error, RG_ERROR_INPUT, "there is no colour %u: the target has %u, counted from 0",
                       number, colors);
    if (snapshot->source == RG_SNAPSHOT_PLANE &&
        (number >= RG_PLANE_COUNT || !(rg_target_planes(target) & rg_plane_bit(number))))
        return rg_fail(error, RG_ERROR_INPUT, "the target has no plane %u", number);
    rg_rect rect = rg_snapshot_rect(target, snapshot);
    if (rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 ||
        (int64_t)rect.x + rect.width > target->width || (int64_t)rect.y + rect.height > target->height)
        return rg_fail(error, RG_ERROR_INPUT,
                       "a snapshot of %dx%d pixels from %d,%d is empty, or not within the %ux%u target",
                       rect.width, rect.height, rect.x, rect.y, target->width, target->height);
    return true;
}

rg_texture rg_frame_snapshot_of(rg_frame *frame, rg_target target, rg_origin origin,
                                const rg_snapshot_desc *desc, rg_error *error)
{
    rg_snapshot_desc snapshot = *desc;
    rg_command *command = rg_frame_begin_command(frame, RG_COMMAND_SNAPSHOT, target, origin, error);
    if (!command || !check_snapshot(&frame->target_descs[target.id], &snapshot, error))
        return (rg_texture){0};
    rg_rect rect = rg_snapshot_rect(&frame->target_descs[target.id], &snapshot);
    command->snapshot_of = snapshot;
    rg_texture_desc texture = {.width = (uint32_t)rect.width, .height = (uint32_t)rect.height};
    if (snapshot.source != RG_SNAPSHOT_PLANE)
        texture.format =
            snapshot.source == RG_SNAPSHOT_DEPTH ? RG_FORMAT_DEPTH : frame->target_descs[target.id].format;
    command->snapshot = rg_frame_append_texture(frame, texture, error);
    if (command->snapshot.id)
        frame->command_count++;
    return command->snapshot;
}

rg_texture rg_frame_snapshot(rg_frame *frame, rg_target target, rg_origin origin, rg_error *error)
{
    return rg_frame_snapshot_of(frame, target, origin, &(rg_snapshot_desc){0}, error);
}
