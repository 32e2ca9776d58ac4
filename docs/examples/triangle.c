/* Draws a triangle whose colour comes from a lane program, and writes it to standard output as a PAM. */
#include <raster/rastergate.h>

#include <stdio.h>

enum { SIZE = 64 };

/* Red and green follow the texture coordinate; blue is a wave across it. */
static rg_program add_program(rg_frame *frame, rg_error *error)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value u = rg_opn(builder, RG_OP_VARYING, RG_VARYING_UV, 0);
    rg_value v = rg_opn(builder, RG_OP_VARYING, RG_VARYING_UV + 1, 0);
    rg_value wave = rg_op1(builder, RG_OP_SIN, rg_op2(builder, RG_OP_FMUL, u, rg_float(builder, 20)));
    rg_instruction pack = {.op = RG_OP_PACK, .operands = {u, v, wave, rg_float(builder, 1)}};
    rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_emit(builder, pack));

    rg_program_desc desc;
    rg_program program = {0};
    if (rg_builder_finish(builder, &desc, error))
        program = rg_frame_add_program(frame, &desc, error);
    rg_builder_destroy(builder);
    return program;
}

static bool record(rg_frame *frame, rg_error *error)
{
    const rg_attribute attributes[] = {
        {{"position"}, 2, (const float[]){0, 0, 0, SIZE, SIZE, 0}},
        {{"uv"}, 2, (const float[]){0, 0, 0, 1, 1, 0}},
    };
    rg_mesh_desc mesh = {.vertex_count = 3, .attributes = attributes, .attribute_count = 2};
    rg_draw_desc draw = {
        .mesh = rg_frame_add_mesh(frame, &mesh, error),
        .fragment_program = add_program(frame, error),
    };
    return draw.mesh.id && draw.fragment_program.id &&
           rg_frame_draw(frame, (rg_target){0}, (rg_origin){0}, &draw, error);
}

int main(void)
{
    static uint8_t pixels[SIZE * SIZE * 4];
    rg_error error;
    rg_frame *frame = rg_frame_create(SIZE, SIZE, &error);
    bool drawn = frame && record(frame, &error) && rg_render(frame, rg_pipeline_widest(), 1, pixels, &error);
    rg_frame_destroy(frame);
    if (!drawn) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", SIZE, SIZE);
    return fwrite(pixels, sizeof pixels, 1, stdout) == 1 && fflush(stdout) == 0 ? 0 : 1;
}
