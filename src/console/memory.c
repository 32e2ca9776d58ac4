/* Hazards: which images are in planes, and when they must move. */
#include "console/moves.h"
#include "console/rects.h"

typedef rg_console_resident resident;

#define FOR_EACH_RESIDENT(name, console)                                                                     \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                                         \
    for (__typeof__(&(console)->residents[0]) name = (console)->residents;                                   \
         (name) < (console)->residents + RG_CONSOLE_RESIDENTS; (name)++)

bool rg_console_init(rg_console *console, rg_frame *frame, uint32_t cell_count,
                     const rg_console_layout *layout, rg_error *error)
{
    *console = (rg_console){.queue = {.frame = frame}, .layout = layout};
    return rg_console_pages_init(&console->pages, cell_count, error);
}

void rg_console_free(rg_console *console)
{
    rg_console_queue_free(&console->queue);
    rg_console_pages_free(&console->pages);
}

/* ---- Moving ---- */

/* Loads wait for a flush, so that a box that grows with each primitive is still loaded in one go. */
static bool load_needed(rg_console *console, resident *image, rg_error *error)
{
    rg_rect all = image->needed, had = image->loaded;
    image->loaded = all;
    if (rg_rect_is_empty(had))
        return rg_console_load_box(console, image, all, error);
    int32_t right = all.x + all.width, below = had.y + had.height;
    const rg_rect around[] = {
        rg_rect_between(all.x, all.y, right, had.y),
        rg_rect_between(all.x, had.y, had.x, below),
        rg_rect_between(had.x + had.width, had.y, right, below),
        rg_rect_between(all.x, below, right, all.y + all.height),
    };
    for (size_t i = 0; i < sizeof around / sizeof *around; i++)
        if (!rg_console_load_box(console, image, around[i], error))
            return false;
    return true;
}

bool rg_console_flush(rg_console *console, rg_error *error)
{
    FOR_EACH_RESIDENT (image, console)
        if (!load_needed(console, image, error))
            return false;
    return rg_console_queue_flush(&console->queue, error);
}

static bool take_snapshot(rg_console *console, resident *image, rg_rect box, rg_error *error)
{
    if (image->snapshot.id && rg_rect_holds(image->snapshot_box, box))
        return true;
    if (!rg_console_flush(console, error))
        return false;
    rg_snapshot_desc desc = {RG_SNAPSHOT_PLANE, image->plane, true, box};
    image->snapshot =
        rg_frame_snapshot_of(console->queue.frame, image->target, console->origin, &desc, error);
    image->snapshot_box = box;
    return image->snapshot.id;
}

static bool write_back(rg_console *console, resident *image, rg_error *error)
{
    if (rg_rect_is_empty(image->drawn))
        return true;
    if (!take_snapshot(console, image, image->drawn, error) || !rg_console_store_drawn(console, image, error))
        return false;
    image->drawn = (rg_rect){0};
    return true;
}

static bool evict(rg_console *console, resident *image, rg_error *error)
{
    if (image->last_use && !(rg_console_flush(console, error) && write_back(console, image, error)))
        return false;
    *image = (resident){0};
    return true;
}

/* ---- Hazards ---- */

static bool meets(const rg_console *console, const resident *image, rg_rect box, rg_console_range range)
{
    return !rg_rect_is_empty(box) &&
           rg_console_ranges_meet(&console->pages, console->layout->cells_of(image->image, box), range);
}

/* Both spare the images of the latest use. */
static bool before_reading(rg_console *console, rg_console_range range, rg_error *error)
{
    FOR_EACH_RESIDENT (image, console)
        if (image->last_use != console->uses && meets(console, image, image->drawn, range) &&
            !write_back(console, image, error))
            return false;
    return true;
}

static bool before_writing(rg_console *console, rg_console_range range, rg_error *error)
{
    FOR_EACH_RESIDENT (image, console)
        if (image->last_use != console->uses && meets(console, image, image->needed, range) &&
            !evict(console, image, error))
            return false;
    return true;
}

bool rg_console_is_known(const rg_console *console, rg_console_range range, uint32_t mask)
{
    FOR_EACH_RESIDENT (image, console)
        if (meets(console, image, image->drawn, range))
            return false;
    return rg_console_pages_are_known(&console->pages, range, mask);
}

bool rg_console_view_of(rg_console *console, rg_console_range range, rg_console_view *view, rg_error *error)
{
    console->uses++;
    return before_reading(console, range, error) &&
           rg_console_pages_view(&console->pages, &console->queue, range, console->origin, view, error);
}

bool rg_console_begin_write(rg_console *console, rg_console_range range, rg_error *error)
{
    console->uses++;
    return before_writing(console, range, error);
}

/* ---- Planes ---- */

const resident *rg_console_find(const rg_console *console, rg_console_image image)
{
    FOR_EACH_RESIDENT (each, console)
        if (each->last_use && memcmp(&each->image, &image, sizeof image) == 0)
            return each;
    return NULL;
}

static resident *find(rg_console *console, rg_console_image wanted)
{
    return (resident *)rg_console_find(console, wanted);
}

static rg_size size_of(const rg_console *console, rg_target target)
{
    return console->queue.frame->targets[target.id];
}

static bool has_size(const rg_console *console, rg_target target, rg_size size)
{
    return size_of(console, target).width == size.width && size_of(console, target).height == size.height;
}

/* It doubles, so that an image moves only a few times as it grows. */
static uint32_t grown_to(uint32_t side, int32_t needed)
{
    for (side = rg_umax(side, 1); side < (uint32_t)needed;)
        side *= 2;
    return rg_umin(side, RG_MAX_SIZE);
}

/* Images of one size share a target, so that any two can be bound together without moving. */
static bool choose_target(rg_console *console, const rg_console_use *uses, uint32_t count, rg_rect box,
                          rg_size size, rg_target *target, rg_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        const resident *image = find(console, uses[i].image);
        if (!image)
            continue;
        *target = image->target;
        rg_size room = size_of(console, *target);
        if (rg_rect_holds((rg_rect){0, 0, (int32_t)room.width, (int32_t)room.height}, box))
            return true;
        size = (rg_size){rg_umax(size.width, room.width), rg_umax(size.height, room.height)};
    }
    size = (rg_size){grown_to(size.width, box.x + box.width), grown_to(size.height, box.y + box.height)};
    *target = console->picture;
    FOR_EACH_RESIDENT (image, console)
        if (image->last_use && !has_size(console, *target, size))
            *target = image->target;
    if (has_size(console, *target, size))
        return true;
    *target = rg_frame_add_target(console->queue.frame, size.width, size.height, error);
    return target->id;
}

static resident *admit(rg_console *console, rg_console_image wanted, rg_target target, rg_error *error)
{
    resident *oldest = console->residents, *oldest_there = NULL;
    uint32_t taken = 0;
    FOR_EACH_RESIDENT (image, console) {
        oldest = image->last_use < oldest->last_use ? image : oldest;
        if (image->plane < RG_PLANE_EXTRA || image->target.id != target.id)
            continue;
        taken |= 1u << (image->plane - RG_PLANE_EXTRA);
        oldest_there = oldest_there && oldest_there->last_use < image->last_use ? oldest_there : image;
    }
    uint32_t plane = RG_PLANE_EXTRA + (uint32_t)__builtin_ctz(~taken);
    if (oldest_there && plane == RG_PLANE_EXTRA + RG_EXTRA_PLANES) {
        oldest = oldest_there;
        plane = oldest->plane;
    }
    if (!evict(console, oldest, error))
        return NULL;
    *oldest = (resident){wanted, target, plane, .last_use = console->uses};
    return oldest;
}

static bool extend(rg_console *console, resident *image, rg_console_access access, rg_rect box,
                   rg_error *error)
{
    if (!rg_rect_holds(image->needed, box)) {
        rg_rect needed = rg_rect_around(image->needed, box);
        if (!before_reading(console, console->layout->cells_of(image->image, needed), error))
            return false;
        bool skips_load = access == RG_CONSOLE_OVERWRITE || access == RG_CONSOLE_ASSUME;
        if (skips_load && rg_rect_holds(box, needed) && rg_rect_holds(image->loaded, image->needed))
            image->loaded = needed;
        image->needed = needed;
    }
    if (access == RG_CONSOLE_READ || access == RG_CONSOLE_ASSUME)
        return true;
    image->snapshot.id = 0;
    if (rg_rect_holds(image->drawn, box))
        return true;
    rg_rect drawn = rg_rect_around(image->drawn, box);
    if (!before_writing(console, console->layout->cells_of(image->image, drawn), error))
        return false;
    image->drawn = drawn;
    return true;
}

bool rg_console_bind(rg_console *console, rg_console_use *uses, uint32_t count, rg_rect box, rg_size size,
                     rg_target *target, rg_error *error)
{
    console->uses++;
    if (!choose_target(console, uses, count, box, size, target, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        resident *image = find(console, uses[i].image);
        if (image)
            image->last_use = console->uses;
        if (image && image->target.id != target->id && !evict(console, image, error))
            return false;
    }
    resident *images[RG_EXTRA_PLANES];
    for (uint32_t i = 0; i < count; i++) {
        images[i] = find(console, uses[i].image);
        if (!images[i] && !(images[i] = admit(console, uses[i].image, *target, error)))
            return false;
        uses[i].plane = images[i]->plane;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!extend(console, images[i], uses[i].access, box, error))
            return false;
    return true;
}

static rg_console_range cells_with(rg_console *console, rg_console_image wanted, rg_rect box)
{
    const resident *image = find(console, wanted);
    return console->layout->cells_of(wanted, image ? rg_rect_around(image->needed, box) : box);
}

static bool part_overlapping(rg_console *console, const rg_console_use *uses, uint32_t count, rg_rect box,
                             rg_error *error)
{
    rg_console_range ranges[RG_EXTRA_PLANES];
    for (uint32_t i = 0; count > 1 && i < count; i++)
        ranges[i] = cells_with(console, uses[i].image, box);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < count; j++) {
            bool overlaps = i != j && rg_console_ranges_meet(&console->pages, ranges[i], ranges[j]);
            resident *image = overlaps ? find(console, uses[i].image) : NULL;
            if (image && !evict(console, image, error))
                return false;
        }
    }
    return true;
}

static resident *place(rg_console *console, rg_console_use use, rg_target target, rg_error *error)
{
    resident *image = find(console, use.image);
    if (image && image->target.id == target.id && image->plane == use.plane) {
        image->last_use = console->uses;
        return image;
    }
    if (image && !evict(console, image, error))
        return NULL;
    image = console->residents;
    FOR_EACH_RESIDENT (other, console) {
        bool is_there = other->last_use && other->target.id == target.id && other->plane == use.plane;
        if (is_there || other->last_use < image->last_use)
            image = other;
        if (is_there)
            break;
    }
    if (!evict(console, image, error))
        return NULL;
    *image = (resident){use.image, target, use.plane, .last_use = console->uses};
    return image;
}

bool rg_console_bind_to(rg_console *console, const rg_console_use *uses, uint32_t count, rg_rect box,
                        rg_target target, rg_error *error)
{
    console->uses++;
    if (!part_overlapping(console, uses, count, box, error))
        return false;
    resident *images[RG_EXTRA_PLANES];
    for (uint32_t i = 0; i < count; i++)
        if (!(images[i] = place(console, uses[i], target, error)))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (!extend(console, images[i], uses[i].access, box, error))
            return false;
    return true;
}

rg_texture rg_console_snapshot(rg_console *console, rg_console_image image, rg_rect *box, rg_error *error)
{
    rg_console_use use = {image, RG_CONSOLE_READ, 0};
    rg_target target;
    if (!rg_console_bind(console, &use, 1, *box, (rg_size){64, 64}, &target, error))
        return (rg_texture){0};
    resident *found = find(console, image);
    if (!take_snapshot(console, found, *box, error))
        return (rg_texture){0};
    *box = found->snapshot_box;
    return found->snapshot;
}
