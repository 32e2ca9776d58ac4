/* Loads a model from a fuzzer's input, which may hold a second file after a line of "====". Pictures that it
   names are one pixel. What loads is also posed, fitted and prepared for a shader. */
#ifndef RG_TESTS_FUZZ_MODEL_H
#define RG_TESTS_FUZZ_MODEL_H

#include "model/model.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} fuzzed_file;

static bool resolve(void *files, const char *from, const char *name, char **path, rg_error *error)
{
    (void)files;
    (void)from;
    *path = strdup(name);
    return *path || rg_fail_memory(error);
}

static bool read_file(void *files, const char *path, uint8_t **bytes, size_t *size, rg_error *error)
{
    static const char pixel[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
        "\0\0\0\nIDAT\x78\x9c\x63\x60\0\0\0\2\0\1\x48\xaf\xa4\x71\0\0\0\0IEND\xae\x42\x60\x82";
    fuzzed_file file = {(const uint8_t *)pixel, sizeof pixel - 1};
    if (strncmp(path, "model.", 6) == 0)
        file = ((const fuzzed_file *)files)[0];
    else if (rg_path_has_extension(path, ".mtl") || rg_path_has_extension(path, ".bin"))
        file = ((const fuzzed_file *)files)[1];
    *bytes = calloc(file.size + 1, 1);
    if (!*bytes)
        return rg_fail_memory(error);
    memcpy(*bytes, file.bytes, file.size);
    *size = file.size;
    return true;
}

static void use_model(rg_model *model, rg_frame *frame)
{
    rg_error error;
    rg_matrix transform;
    for (size_t i = 0; i < model->parts.count; i++)
        rg_model_shader_mesh(&model->parts.items[i], true, frame, &error);
    rg_model_fit(model, frame, 1.5, &transform, &error);
}

static int fuzz_model(const char *path, const uint8_t *data, size_t size)
{
    static const char divider[] = "\n====\n";
    const uint8_t *split = memmem(data, size, divider, strlen(divider));
    const uint8_t *second = split ? split + strlen(divider) : data + size;
    fuzzed_file files[2] = {{data, split ? (size_t)(split - data) : size},
                            {second, (size_t)(data + size - second)}};
    rg_model_options options = {.files = {resolve, read_file, files},
                                .lines = (rg_model_lines)(size % 3),
                                .recenter = size % 2,
                                .size_limit = 4096};
    rg_error error = {0};
    rg_frame *frame = rg_frame_create(1, 1, &error);
    rg_model *model = rg_model_load(path, &options, frame, &error);
    if (model)
        use_model(model, frame);
    else if (error.code == RG_OK)
        abort();
    if (model && rg_model_animation_count(model)) {
        double end;
        rg_model_animation_end(model, 0, &end, &error);
        rg_model *posed = rg_model_pose(model, RG_USUAL_ANIMATIONS, 0.3, frame, &error);
        if (posed)
            use_model(posed, frame);
        rg_model_destroy(posed);
    }
    rg_model_destroy(model);
    rg_frame_destroy(frame);
    return 0;
}

#endif
