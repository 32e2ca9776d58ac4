-- A picture that the CPU wrote, and a second memory update that replaces a texture.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("63-memory-updates.rdp")) end,
}
