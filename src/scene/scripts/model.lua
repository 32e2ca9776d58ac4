-- The scene that shows a model file: lit, from a fitted camera, with its animation playing.
local file = ...
local model = gfx.model(file.name, { recenter = true, points_and_lines = true })

return {
  size = file.size,
  draw = function(frame)
    local posed = model:pose { time = file.time + frame / 60 }
    gfx.clear { color = {0.2, 0.22, 0.26} }
    gfx.draw_model { model = posed, transform = posed:fit(), lit = true, point_size = 3 }
  end,
}
