-- glTF's alpha modes over a transparent picture. Below, glass is drawn last and from far to near.
-- The texture's alphas are 255 and 153 over 102 and 0.
local model = gfx.model("_assets/alpha.gltf")

return {
  size = {128, 64},
  probes = {
    { at = {20, 20}, color = {255, 255, 255, 255} }, -- OPAQUE ignores alpha
    { at = {52, 10}, color = {0, 255, 0, 255} }, -- MASK keeps 153, and makes it opaque
    { at = {42, 20}, color = {0, 0, 0, 0} }, -- but drops 102
    { at = {74, 10}, color = {255, 0, 0, 255} }, -- a cutoff of 0.9 keeps 255
    { at = {84, 10}, color = {0, 0, 0, 0} }, -- but drops 153
    { at = {116, 10}, color = {0, 153, 0, 153} }, -- BLEND
    { at = {64, 48}, color = {153, 0, 61, 214} }, -- 0.6 of red over 0.6 of blue
    { at = {36, 48}, color = {255, 102, 102, 255} }, -- red over a wall that comes later in the file
    { at = {100, 48}, color = {255, 255, 255, 255} }, -- a post in front of the glass
  },
  draw = function()
    gfx.clear { color = {0, 0, 0, 0} }
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
