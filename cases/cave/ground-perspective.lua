-- The oblique ground, interpolated with perspective: the stones shrink into the distance.
return require("_slab")("perspective")
