-- The LOD fraction as grey on three floors.
return {
  size = {128, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("83-lod-fraction.rdp")) end,
}
