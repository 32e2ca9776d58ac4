-- Random two-cycle blenders that read memory in the second cycle only.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("54-blend-2cycle-inputs.rdp")) end,
}
