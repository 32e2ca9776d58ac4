#include "image/compare.h"
#include "support/support.h"

enum { WIDTH = 6, HEIGHT = 4 };

static uint8_t black[HEIGHT][WIDTH][4];
static uint8_t spotted[HEIGHT][WIDTH][4] = {[0][4] = {1}, [1][5] = {0, 0, 9}, [3][0] = {0, 0, 0, 200}};
static const rg_image first = {.width = WIDTH, .height = HEIGHT, .pixels = (uint8_t *)black};
static const rg_image second = {.width = WIDTH, .height = HEIGHT, .pixels = (uint8_t *)spotted};

Test(compare, counts_measures_and_locates)
{
    rg_difference difference;
    uint8_t marks[HEIGHT][WIDTH];
    rg_compare_images(&first, &second, &(rg_tolerance){.channel = 1}, &difference, (uint8_t *)marks);
    cr_assert(difference.pixels == 2 && difference.changed == 3 && difference.compared == 24);
    cr_assert_arr_eq(difference.largest, ((uint32_t[]){1, 0, 9, 200}), sizeof difference.largest);
    cr_assert_arr_eq(&difference.box, (&(rg_rect){0, 1, 6, 3}), sizeof(rg_rect));
    cr_assert(difference.worst.x == 0 && difference.worst.y == 3 && difference.worst.actual[3] == 200);
    cr_assert(marks[0][0] == RG_MARK_SAME && marks[0][4] == RG_MARK_TOLERATED &&
              marks[1][5] == RG_MARK_DIFFERENT);
}

Test(compare, regions_may_overlap_and_overhang)
{
    const rg_rect regions[] = {
        {4, 0, INT32_MAX, 1}, {5, 0, 1, 2}, {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}};
    rg_difference difference;
    rg_compare_images(&first, &second, &(rg_tolerance){.ignored = regions, .ignored_count = 3}, &difference,
                      NULL);
    cr_assert(difference.pixels == 1 && difference.compared == 21);
}

Test(compare, the_needed_tolerance_passes_and_nothing_tighter_does)
{
    const rg_tolerance given = {.channel = 50, .pixels = 7};
    rg_difference difference;
    rg_compare_images(&first, &second, &given, &difference, NULL);
    rg_tolerance needed = rg_needed_tolerance(&difference);
    cr_assert(needed.channel == 9 && needed.pixels == 1);
}
