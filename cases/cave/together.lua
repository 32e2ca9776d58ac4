-- The whole cave: sunbeams, ground, two heads under moving lights, and pools, dithered to RGB565.
-- The README's picture is the first frame with each pixel 8 x 7, made with ImageMagick:
--   convert golden/cave/together@135.png -sample 2048x1568! -strip docs/cave.png
local beams = require("_beams")
local cavern = require("_cavern")
local glow = require("_glow")
local heads = require("_heads")
local pools = require("_pools")
local stone = require("_stone")
local view = require("_view")

---@param shot cave.Shot
local function draw_lights(shot)
  local transform = stone.transform(shot)
  beams.draw(transform, shot.time)
  for i, wisp in ipairs(stone.wisps(shot.time)) do
    glow(transform, wisp, 0.45, stone.wisp_colors[i])
  end
end

return {
  size = view.size,
  pixel_aspect = view.pixel_aspect,
  frames = {135, 200},
  draw = function(frame)
    local time = view.seconds(frame)
    local shot, mirrored = { time = time }, { time = time, mirrored = true }
    cavern.draw(shot)
    pools.draw_with_snapshot(pools.far, time, -28)
    heads.draw(shot)
    pools.draw_with_target(pools.near, time, function()
      cavern.draw(mirrored)
      heads.draw(mirrored)
      draw_lights(mirrored)
    end)
    draw_lights(shot)
    pools.draw_drops(time)
    gfx.dither { palette = "rgb565" }
  end,
}
