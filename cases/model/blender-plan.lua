-- A Blender export with an orthographic camera.
local model = gfx.model("_assets/plan.glb")

return {
  size = {240, 160},
  golden_from = "Blender 3.4.1, Cycles",
  draw = function()
    gfx.draw_model { model = model, camera = "Camera", sampler = { filter = "nearest", mipmap = "none" } }
  end,
}
