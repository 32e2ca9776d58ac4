-- Colours are never quantised: a PNG with too many for its format is refused with the count.
return {
  size = {16, 16},
  expect_error = "has 256 colours",
  draw = function()
    rdpq.sprite_load("textures/ramp.png", "CI4")
  end,
}
