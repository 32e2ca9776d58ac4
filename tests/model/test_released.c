/* The meshes that release 0.1.0 made of the models in version-1/, bit for bit and in its order. */
#include "model/loading.h"

static void expect_released(const char *model, const char *frame)
{
    size_t size;
    const char *bytes = scratch_read(repository_path(formatted("tests/model/version-1/%s", frame)), &size);
    rg_frame *released = rg_frame_decode((const uint8_t *)bytes, size, NULL);
    const loaded *ours = load(repository_path(formatted("tests/model/version-1/%s", model)));
    cr_assert_eq(ours->model->parts.count, released->mesh_count);
    for (size_t i = 0; i < released->mesh_count; i++) {
        const rg_mesh_desc *wanted = &released->meshes[i], *mesh = mesh_of(ours, i);
        cr_assert_eq(mesh->vertex_count, wanted->vertex_count, "%s", mesh->name);
        cr_assert_eq(mesh->index_count, wanted->index_count, "%s", mesh->name);
        cr_assert_eq(mesh->attribute_count, wanted->attribute_count, "%s", mesh->name);
        cr_assert_arr_eq(mesh->indices, wanted->indices, mesh->index_count * sizeof(uint32_t), "%s",
                         mesh->name);
        for (size_t k = 0; k < mesh->attribute_count; k++)
            cr_assert_arr_eq(mesh->attributes[k].values, wanted->attributes[k].values,
                             sizeof(float) * mesh->vertex_count * wanted->attributes[k].components, "%s",
                             mesh->name);
    }
    rg_frame_destroy(released);
}

Test(released, polygons_numbers_and_the_order_of_parts)
{
    expect_released("faces.obj", "faces.frame");
}

Test(released, strips_fans_colors_and_texture_coordinates)
{
    expect_released("modes.gltf", "modes.frame");
}
