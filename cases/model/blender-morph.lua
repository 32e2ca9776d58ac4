-- Animated morph targets, and a weight that stands still.
local model = gfx.model("_assets/morph.glb")

return {
  size = {160, 120},
  frames = {7, 19, 40},
  golden_from = "Blender 3.4.1, Cycles",
  draw = function(frame)
    gfx.draw_model { model = model:pose { time = frame / 24 }, camera = "Camera" }
  end,
}
