-- A mesh with shared edges, then slivers and tiny triangles.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("08-tri-mesh-slivers.rdp")) end,
}
