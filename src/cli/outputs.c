#include "cli/outputs.h"

#include "os/path.h"

const rg_file_kind rg_picture_output = {"a PNG file", {"\x89PNG*"}, ".png"};
const rg_file_kind rg_frame_output = {
    "a recorded frame", {"RGFRAME\n*", "*\"format\":*\"rastergate-frame\"*"}, ".frame"};

const rg_file_kind rg_bench_json_output = {
    "the JSON of a benchmark", {"*\"rastergate\":*\"cpu_count\":*"}, NULL};
const rg_file_kind rg_bench_markdown_output = {
    "the tables of a benchmark", {"# Benchmarks\n\nrastergate *, commit *"}, NULL};
const rg_file_kind rg_bench_html_output = {
    "the page of a benchmark", {"*<title>rastergate benchmarks</title>*"}, NULL};

/* Any other name may be a temporary one, which promises nothing. */
bool rg_name_suits_png(const char *path, rg_error *error)
{
    static const char *const others[] = {
        ".avi", ".avif", ".bmp",  ".dds", ".exr", ".gif", ".hdr", ".heic", ".ico",  ".jpeg", ".jpg",
        ".jxl", ".ktx",  ".ktx2", ".mkv", ".mov", ".mp4", ".pam", ".pbm",  ".pdf",  ".pfm",  ".pgm",
        ".pnm", ".ppm",  ".psd",  ".qoi", ".svg", ".tga", ".tif", ".tiff", ".webm", ".webp",
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (rg_path_has_extension(path, others[i]))
            return rg_fail(error, RG_ERROR_INPUT, "-o %s would hold a PNG, not a %s file; name it *.png",
                           path, others[i]);
    return true;
}
