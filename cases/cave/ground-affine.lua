-- The oblique ground, interpolated affinely: the stones keep their size and bend at the diagonal.
return require("_slab")("affine")
