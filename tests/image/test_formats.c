/* Files are spelt out byte by byte from each format's specification. */
#include "image/formats.h"
#include "support/support.h"

typedef struct {
    const char *name, *bytes;
    size_t size;
} sample;

#define SAMPLE(name, bytes)                                                                                  \
    {                                                                                                        \
        name, bytes, sizeof(bytes) - 1                                                                       \
    }

/* The 2x2 picture's pixels as blue, green, red: top left, top right, bottom left, bottom right. */
#define A "\3\2\1"
#define B "\6\5\4"
#define C "\11\10\7"
#define D "\14\13\12"
#define TGA(type, bits, descriptor) "\0\0" type "\0\0\0\0\0\0\0\0\0\2\0\2\0" bits descriptor
#define BMP(height, bits)                                                                                    \
    "BM\106\0\0\0\0\0\0\0\66\0\0\0\50\0\0\0\2\0\0\0" height "\1\0" bits                                      \
    "\0\0\0\0\0\20\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

static const sample samples[] = {
    SAMPLE("binary.ppm", "P6 2 2 255\n\1\2\3\4\5\6\7\10\11\12\13\14"),
    SAMPLE("text.ppm", "P3\r\n# no blank at the end\r\n2 2\r\n255\r\n1 2 3 4 5 6 7 8 9 10 11 0012"),
    SAMPLE("deep.ppm", "P6 2 2 65535\n\1\1\2\2\3\3\4\4\5\5\6\6\7\7\10\10\11\11\12\12\13\13\14\14"),
    SAMPLE("a.pam",
           "P7\nWIDTH 2\nHEIGHT 2\nDEPTH 3\nMAXVAL 255\nTUPLTYPE RGB\nENDHDR\n\1\2\3\4\5\6\7\10\11\12\13\14"),
    SAMPLE("bottom-left.tga", TGA("\2", "\30", "\0") C D A B),
    SAMPLE("bottom-right.tga", TGA("\2", "\30", "\20") D C B A),
    SAMPLE("top-left.TGA", TGA("\2", "\30", "\40") A B C D),
    SAMPLE("top-right.tga", TGA("\2", "\30", "\60") B A D C),
    SAMPLE("runs.tga", TGA("\12", "\30", "\40") "\1" A B "\200" C "\200" D),
    SAMPLE("padded.tga", TGA("\2", "\40", "\40") A "\0" B "\0" C "\0" D "\0"),
    SAMPLE("bottom-up.bmp", BMP("\2\0\0\0", "\30") C D "\0\0" A B "\0\0"),
    SAMPLE("top-down.bmp", BMP("\376\377\377\377", "\30") A B "\0\0" C D "\0\0"),
    SAMPLE("padded, and wrongly named.png", BMP("\2\0\0\0", "\40") C "\0" D "\0" A "\0" B "\0"),
};

static bool decode(sample file, rg_picture *picture, rg_error *error)
{
    cr_assert(rg_picture_read(scratch_write_bytes(file.name, file.bytes, file.size), picture, error));
    return rg_picture_decode_any(file.name, picture, error);
}

Test(formats, every_layout_gives_the_same_pixels_and_none_may_be_cut_short)
{
    const uint8_t wanted[] = {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        rg_picture picture;
        rg_error error;
        cr_assert(decode(samples[i], &picture, &error), "%s", error.message);
        cr_assert(picture.image.width == 2 && picture.image.height == 2);
        cr_assert_arr_eq(picture.image.pixels, wanted, sizeof wanted, "%s", samples[i].name);
        rg_picture_free(&picture);
        for (sample cut = {samples[i].name, samples[i].bytes, 0}; cut.size + 4 < samples[i].size;
             cut.size++) {
            cr_assert_not(decode(cut, &picture, &error), "%zu bytes of %s", cut.size, cut.name);
            assert_contains(error.message, cut.name);
            rg_picture_free(&picture);
        }
    }
}

Test(formats, alpha_and_deep_samples_are_kept)
{
    rg_picture picture;
    rg_error error;
    cr_assert(decode((sample)SAMPLE("a.tga", TGA("\2", "\40", "\50") A "\0" B "\0" C "\0" D "\0"), &picture,
                     &error));
    cr_assert_arr_eq(picture.image.pixels, "\1\2\3\0", 4);
    rg_picture_free(&picture);
    cr_assert(decode((sample)SAMPLE("a.pgm", "P5 1 1 65535\n\x12\x34"), &picture, &error));
    cr_assert_eq(picture.image.deep[0], 0x1234);
    rg_picture_free(&picture);
}

Test(formats, five_bits_widen_to_full_range)
{
    rg_picture picture;
    rg_error error;
    cr_assert(decode((sample)SAMPLE("a.bmp", BMP("\2\0\0\0", "\20") "\0\0\0\0\377\177\0\174\0\0\0\0\0\0\0\0"),
                     &picture, &error),
              "%s", error.message);
    cr_assert_arr_eq(picture.image.pixels, "\377\377\377\377\377\0\0\377", 8);
    rg_picture_free(&picture);
}

Test(formats, refusals_name_their_cause)
{
    const struct {
        sample file;
        const char *cause;
    } refused[] = {
        {SAMPLE("two.pgm", "P5 1 1 255\n\1P5 1 1 255\n\2"), "several pictures"},
        {SAMPLE("wide.pgm", "P5 16385 1 255\n\1"), "16384 pixels a side"},
        {SAMPLE("lfs.tga", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
        {SAMPLE("a.gif", "GIF89a"), "not a PNG, JPEG, BMP, TGA or PNM file"},
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        rg_picture picture;
        rg_error error;
        cr_assert_not(decode(refused[i].file, &picture, &error));
        assert_contains(error.message, refused[i].cause);
        rg_picture_free(&picture);
    }
}
