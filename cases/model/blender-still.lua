-- The joints place a skinned mesh also when nothing poses it. Its own node would put it elsewhere.
local model = gfx.model("_assets/still.glb")

return {
  size = {160, 120},
  frames = {0},
  golden_from = "Blender 3.4.1, Cycles",
  draw = function()
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
