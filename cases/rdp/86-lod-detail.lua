-- A detail texture in the first tile.
return {
  size = {128, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("86-lod-detail.rdp")) end,
}
