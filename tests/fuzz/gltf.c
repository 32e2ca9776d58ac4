/* libFuzzer entry: glTF and GLB files. Draco meshes are left out, as Assimp decodes them. */
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return memmem(data, size, "draco", 5) ? 0 : fuzz_model("model.gltf", data, size);
}
