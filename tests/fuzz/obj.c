/* libFuzzer entry: OBJ files with their MTL files. */
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_model("model.obj", data, size);
}
