#include "gate/fixture.h"

#include "image/png_chunks.h"

Test(diff, two_files)
{
    write_picture("a.png", 10);
    write_picture("b.png", 13);
    assert_status(diff("a.png", "a.png", "-o", "d.png"), 0);
    cr_assert_lt(square_red("d.png"), 255);
    assert_status(diff("a.png", "b.png", "-o", "d.png"), 1);
    cr_assert_eq(square_red("d.png"), 255);
    assert_status(diff("a.png", "b.png", "--channel", "2", "--pixels", "3"), 1);
    assert_status(diff("a.png", "b.png", "--channel", "3"), 0);
    assert_status(diff("a.png", "b.png", "--pixels", "4"), 0);
    assert_status(diff("a.png", "b.png", "--ignore", "2,3,2,1"), 1);
    assert_status(diff("a.png", "b.png", "--ignore", "2,3,2,1", "--ignore", "0,4,99,1"), 0);
    assert_contains(diff("a.png", "b.png", "--ignore", "0,0,8,8").out, "nothing was compared");
    assert_status(diff("a.png", "b.png", "-o", "b.png"), 2);
    assert_status(diff("a.png", "absent.png"), 2);
    scratch_write("text.png", "text");
    assert_status(diff("text.png", "text.png"), 2);
    assert_status(diff("a.png", "."), 2);
}

Test(diff, a_file_may_be_a_pipe)
{
    write_picture("a.png", 10);
    write_picture("b.png", 13);
    assert_status(run_shell("\"$0\" diff <(sleep 0.1; cat a.png) a.png"), 0);
    assert_status(run_shell("cat b.png | \"$0\" diff a.png /dev/stdin"), 1);
    assert_status(run_shell("mkfifo idle; \"$0\" diff idle a.png"), 2);
}

Test(diff, two_folders)
{
    write_picture("old/same.png", 1);
    write_picture("new/same.PNG", 1);
    write_picture("old/x/_changed.png", 1);
    write_picture("new/x/_changed.png", 2);
    write_picture("old/removed.png", 1);
    write_picture("new/y/added.png", 1);
    scratch_write("old/junk.png", "junk");
    scratch_write("new/junk.png", "junk");
    assert_status(diff("old", "new/"), 1);
    assert_verdict("same", "passed");
    assert_cause("x/_changed", "pixels_differ");
    assert_cause("removed", "actual_missing");
    assert_cause("y/added", "golden_missing");
    assert_cause("junk", "golden_unreadable");
    cr_assert(scratch_exists("build/report/index.html"));

    scratch_write("known", "fail junk: not a picture\ntolerate 1,0 x: rounding\n");
    for (int failures = 2; failures > 0; failures--) {
        command_result result = diff("old", "new", "--expectations", "known");
        assert_contains(result.out, formatted("%d failed", failures));
        assert_status(paste(result.out, "accept:"), 0);
    }
    assert_status(diff("old", "new", "--expectations", "known"), 0);
}

Test(diff, empty_folders_do_not_pass)
{
    scratch_write("a/note", "");
    assert_status(diff("a", "a"), 2);
}

Test(diff, pictures_that_are_not_decoded_are_compared_byte_for_byte)
{
    const char *const names[] = {"a.exr", "x/b.WEBP", "two.pgm"};
    for (int i = 0; i < 3; i++) {
        scratch_write(formatted("old/%s", names[i]), "P5 1 1 255\n\1P5 1 1 255\n\1");
        scratch_write(formatted("new/%s", names[i]), "P5 1 1 255\n\1P5 1 1 255\n\2");
        command_result result = diff("old", "new", "--pixels", "100%");
        assert_status(result, 1);
        assert_cause(names[i], "files_differ");
        assert_status(paste(result.out, "reproduce:"), 1);
        assert_status(paste(result.out, "accept:"), 0);
    }
    command_result result = diff("old", "new");
    assert_contains(result.out, "OK: 3 passed");
    assert_contains(result.out, "compared byte for byte: old/two.pgm: the PNM holds several");
    shell("echo >>new/a.exr && mv new/x/b.WEBP new/c.webp");
    assert_status(diff("old", "new"), 1);
    assert_cause("a.exr", "files_differ");
    assert_cause("x/b.WEBP", "actual_missing");
    assert_cause("c.webp", "golden_missing");
}

Test(diff, the_same_damage_on_both_sides_does_not_pass)
{
    static const char pointer[] = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    const char *const files[][2] = {{"empty.jpg", ""},
                                    {"empty.webp", ""},
                                    {"lfs.bmp", pointer},
                                    {"lfs.exr", pointer},
                                    {"page.jpg", "<h1>404</h1>"},
                                    {"short.ppm", "P6 9 9 255\nabc"},
                                    {"short.jpg", "\xff\xd8\xff\xe0"}};
    enum { COUNT = sizeof files / sizeof *files };
    for (int i = 0; i < 2 * COUNT; i++)
        scratch_write(formatted("%s/%s", i % 2 ? "old" : "new", files[i / 2][0]), files[i / 2][1]);
    command_result result = diff("old", "new");
    assert_status(result, 1);
    assert_lacks(result.out, "accept:");
    assert_status(paste(result.out, "reproduce:"), 2);
    for (int i = 0; i < COUNT; i++)
        assert_cause(files[i][0], "golden_unreadable");
}

Test(diff, a_damaged_picture_is_not_offered_for_a_golden_that_is_not_decoded)
{
    scratch_write("old/a.pgm", "P5 1 1 255\n\1P5 1 1 255\n\1");
    scratch_write("new/a.pgm", "P5 9 9 255\n\1");
    scratch_write("old/b.webp", "RIFF");
    scratch_write("new/b.webp", "");
    assert_lacks(diff("old", "new").out, "accept:");
    assert_cause("a.pgm", "actual_unreadable");
    assert_cause("b.webp", "actual_unreadable");
}

Test(diff, other_formats_are_compared_by_their_pixels)
{
    write_picture("100.png", 100);
    write_picture("104.png", 104);
    shell("mkdir old new; for side in old:100 new:104; do pngtopam ${side#*:}.png >${side%:*}/a.ppm; cd "
          "${side%:*};"
          "ppmtobmp a.ppm >b.BMP; ppmtotga -rgb a.ppm >c.tga; pnmtojpeg -quality 100 -sample 1x1 a.ppm "
          ">d.jpg; cd ..; done");
    command_result result = diff("old", "new");
    assert_contains(result.out, "0 passed, 4 failed");
    assert_cause("c.tga", "pixels_differ");
    assert_contains(result.out, "golden has (100, 0, 0, 255), actual has (104, 0, 0, 255)");
    cr_assert_eq(square_red("build/report/pictures/b.BMP.actual.png"), 104);
    assert_status(paste(result.out, "reproduce:"), 1);
    assert_contains(diff("old", "new", "--channel", "8").out, "OK: 4 passed");
    assert_status(diff("100.png", "old/c.tga"), 0);
    assert_status(run_shell("\"$0\" diff <(cat old/b.BMP) old/a.ppm"), 0);

    shell("truncate -s -9 new/*");
    assert_contains(diff("old", "new", "--pixels", "100%").out, "0 passed, 4 failed");
    assert_cause("b.BMP", "actual_unreadable");
    assert_lacks(diff("old", "new").out, "accept:");
}

Test(diff, a_share_of_pixels_is_of_those_compared_and_rounds_down)
{
    write_picture("a.png", 10);
    write_picture("b.png", 13);
    assert_status(diff("a.png", "b.png", "--pixels", "6.25%"), 0); /* 4 of 64 */
    assert_contains(diff("a.png", "b.png", "--pixels", "6.24%").out, "the tolerance lets 3 pixels");
    assert_status(diff("a.png", "b.png", "--pixels", "6.25%", "--ignore", "0,0,1,1"), 1);
    const char *const wrong[] = {"101%", "%", "1.5", "-1%", "1e1%", "1%%", "0x1", "1.2.3%", "4294967296"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_status(diff("a.png", "b.png", "--pixels", wrong[i]), 2);
}

Test(diff, single_files_of_a_folder_have_their_own_regions_and_shares)
{
    const char *const names[] = {"clock", "half", "share", "strict"};
    for (int i = 0; i < 4; i++) {
        write_picture(formatted("old/%s.png", names[i]), 1);
        write_picture(formatted("new/%s.png", names[i]), 2);
    }
    scratch_write("rules", "ignore 2,3,2,1 clock: the hours\nignore 2,4,2,1 cl*: the minutes\n"
                           "ignore 2,3,1,2 half: too little\ntolerate 0,6.25% share: noise\n"
                           "ignore 0,0,1,1 clok: a slip\n");
    command_result result = diff("old", "new", "--expectations", "rules", "--pixels", "0.5%");
    assert_verdict("clock", "passed");
    assert_verdict("share", "passed");
    assert_verdict("strict", "failed");
    assert_contains(result.out, "rules:5: no case matches 'clok'");
    assert_contains(result.out, "--pixels 0.5% --ignore 2,3,1,2 old/half.png");
    assert_contains(paste(result.out, "reproduce:").out, "2 of 62 pixels differ");
    scratch_write("rules", "ignore 2,3,0,1 clock: empty\n");
    assert_contains(diff("old", "new", "--expectations", "rules").err, "rules:1: expected 'ignore X,Y,W,H");
}

Test(diff, a_differing_file_that_is_left_out_is_named)
{
    write_picture("old/a.png", 1);
    write_picture("new/a.png", 1);
    shell("echo 1 | tee old/README new/README old/depth.bin new/a.ppm; echo 2 >new/depth.bin");
    command_result result = diff("old", "new");
    assert_status(result, 0);
    assert_contains(result.out, "warning: depth.bin is not the same");
    assert_contains(result.out, "warning: a.ppm is not the same");
    assert_lacks(result.out, "README");

    write_picture("old/.hidden/b.png", 1);
    write_picture("new/.hidden/b.png", 2);
    scratch_write("old/a.exr", "the source of a.png");
    scratch_write("new/a.exr", "another");
    assert_status(diff("old", "new"), 1);
    result = diff("old", "new", "--channel", "1");
    assert_status(result, 0);
    assert_contains(result.out, "warning: a.exr is not the same");
    assert_contains(result.out, "warning: .hidden/b.png is not the same");
}

/* Two frames of write_picture's. */
static void write_animation(const char *path, int first_red, int second_red, uint8_t delay)
{
    enum { HEADER = 33, FRAMING = 12 };
    size_t first_size, second_size;
    write_picture("second.png", second_red);
    write_picture(path, first_red);
    const char *first = scratch_read(path, &first_size), *second = scratch_read("second.png", &second_size);
    uint8_t control[26] = {[7] = 8, [11] = 8, [21] = delay}, data[256] = {[3] = 2};
    size_t data_size = second_size - HEADER - 2 * FRAMING;
    memcpy(data + 4, second + HEADER + 8, data_size);
    FILE *stream = fopen(scratch_path(path), "w");
    fwrite(first, 1, HEADER, stream);
    rg_png_put_chunk(stream, "acTL", (uint8_t[8]){[3] = 2}, 8);
    rg_png_put_chunk(stream, "fcTL", control, sizeof control);
    fwrite(first + HEADER, 1, first_size - HEADER - FRAMING, stream);
    control[3] = 1;
    rg_png_put_chunk(stream, "fcTL", control, sizeof control);
    rg_png_put_chunk(stream, "fdAT", data, 4 + data_size);
    rg_png_put_chunk(stream, "IEND", "", 0);
    fclose(stream);
}

Test(diff, an_animation_does_not_pass_on_its_first_frame)
{
    write_animation("old/a.png", 1, 2, 1);
    write_animation("new/a.png", 1, 3, 1);
    write_animation("same.png", 1, 2, 1);
    write_animation("slow.png", 1, 2, 5);
    write_picture("still.png", 1);
    assert_status(diff("old/a.png", "same.png"), 0);
    assert_contains(diff("old/a.png", "new/a.png").out, "in frame 2 of 2");
    assert_status(diff("old/a.png", "new/a.png", "--channel", "1"), 0);
    assert_contains(diff("old/a.png", "slow.png").out, "frame 1 lasts 1/100 s in old/a.png, and 5/100 s");
    assert_contains(diff("old/a.png", "still.png").out, "only old/a.png is an animated PNG");
    assert_status(diff("still.png", "new/a.png"), 1);
    assert_status(diff("old", "new"), 1);
    assert_cause("a", "pixels_differ");
    cr_assert_eq(square_red("build/report/pictures/a.actual.png"), 3);

    write_scene("a", "1", "");
    assert_status(check("--golden", "old"), 1);
    assert_contains(bless("--golden", "old").out, "1 written");
    assert_status(check("--golden", "old"), 0);
}

Test(diff, names_that_are_not_utf8_stay_apart)
{
    write_picture("old/caf\xe8.png", 1);
    write_picture("new/caf\xe8.png", 1);
    write_picture("old/caf\xe9.png", 2);
    write_picture("new/caf\xe9.png", 3);
    command_result result = diff("old", "new");
    assert_verdict("caf\\xe8", "passed");
    const char *picture = rg_text_field(json_object_get(result_of("caf\\xe8"), "pictures"), "actual");
    cr_assert_eq(square_red(formatted("build/report/%s", picture)), 1);
    assert_cause("caf\\xe9", "pixels_differ");
    assert_status(paste(result.out, "reproduce:"), 1);
    assert_status(run_shell("eval \"$(jq -r '.cases[1].accept | @sh' build/report/results.json)\""), 0);
    cr_assert_eq(square_red("old/caf\xe9.png"), 3);

    write_picture("new/caf\xe8.png", 4);
    scratch_write("known", "fail caf\xe8: in the file's own bytes\n");
    assert_status(diff("old", "new", "--expectations", "known"), 0);
}
