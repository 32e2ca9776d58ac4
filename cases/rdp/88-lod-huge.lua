-- The LOD fraction with sharpen when steps pass 256 and 512 texels, or the divide overflows.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("88-lod-huge.rdp")) end,
}
