-- Vertex colours keep nine bits: 256 to 383 give 255, 384 to 511 give 0, and 512 starts again.
local levels = {{0.5, 127}, {1.25, 255}, {1.75, 0}, {2.25, 61}, {-0.25, 0}}
local probes = {}
for i, level in ipairs(levels) do
  probes[i] = { at = {i * 12 - 10, 3}, color = {level[2], 0, 255, 255} }
end

return {
  size = {60, 12},
  probes = probes,
  draw = function()
    rdpq.set_mode_standard()
    rdpq.mode_combiner("SHADE")
    for i, level in ipairs(levels) do
      local x, red = i * 12 - 11, level[1]
      rdpq.triangle("SHADE", {x, 1, red, 0, 1, 1}, {x + 10, 1, red, 0, 1, 1}, {x, 11, red, 0, 1, 1})
    end
  end,
}
