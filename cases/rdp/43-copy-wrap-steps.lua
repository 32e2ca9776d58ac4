-- Copy mode with masks, mirrors, other steps, flips and a scissor on the left.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("43-copy-wrap-steps.rdp")) end,
}
