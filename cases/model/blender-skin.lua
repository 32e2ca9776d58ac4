-- A skin of six joints for each vertex bends a mesh after its morph target has widened it.
local model = gfx.model("_assets/skin.glb")

return {
  size = {160, 120},
  frames = {7, 19, 40},
  golden_from = "Blender 3.4.1, Cycles",
  tolerance = { channel = 0, pixels = 1, reason = "drawn by Blender's ray tracer" },
  draw = function(frame)
    gfx.draw_model { model = model:pose { time = frame / 24 }, camera = "Camera" }
  end,
}
