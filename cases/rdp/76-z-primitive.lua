-- Primitive depth and dz on rectangles and triangles; dz need not be a power of two.
-- Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("76-z-primitive.rdp")) end,
}
