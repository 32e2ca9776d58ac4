-- Every colour and weight of the forced blender, with sums that wrap.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("51-blend-inputs.rdp")) end,
}
