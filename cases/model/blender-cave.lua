-- A Blender export with 8:7 pixels, seen through its own camera; the ground passes behind the eye.
local model = gfx.model("_assets/cave.glb")

return {
  size = {256, 224},
  golden_from = "Blender 3.4.1, Cycles",
  tolerance = { channel = 0, pixels = 2, reason = "drawn by Blender's ray tracer" },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera", sampler = { filter = "nearest", mipmap = "none" } }
  end,
}
