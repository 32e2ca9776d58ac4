#include "cli/outputs.h"

const rg_file_kind rg_picture_output = {"a PNG file", {"\x89PNG*"}, ".png"};
const rg_file_kind rg_frame_output = {
    "a recorded frame", {"RGFRAME\n*", "*\"format\":*\"rastergate-frame\"*"}, ".frame"};

const rg_file_kind rg_bench_json_output = {
    "the JSON of a benchmark", {"*\"rastergate\":*\"cpu_count\":*"}, NULL};
const rg_file_kind rg_bench_markdown_output = {
    "the tables of a benchmark", {"# Benchmarks\n\nrastergate *, commit *"}, NULL};
const rg_file_kind rg_bench_html_output = {
    "the page of a benchmark", {"*<title>rastergate benchmarks</title>*"}, NULL};
