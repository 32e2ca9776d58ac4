-- LOD on rectangles and affine triangles: no levels, huge steps, and tile numbers that wrap.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("87-lod-limits.rdp")) end,
}
