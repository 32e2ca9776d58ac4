-- glTF's seven modes on the corners of one square: points, lines, loop, strip, triangles, strip and fan.
local model = gfx.model("_assets/modes.gltf")

-- The first corner, the middles of the bottom, right and left sides, and inside at lower right and upper left.
local places = { {2, 13}, {8, 13}, {13, 8}, {2, 8}, {11, 11}, {4, 4} }
local covered = { "x.....", "?x....", "?xxx..", "?xx...", "????x.", "????xx", "????xx" }
local probes = {}
for mode, marks in ipairs(covered) do
  for i, place in ipairs(places) do
    local mark = marks:sub(i, i)
    if mark ~= "?" then
      local level = mark == "x" and 255 or 0
      probes[#probes + 1] = { at = {16 * (mode - 1) + place[1], place[2]}, color = {level, level, level} }
    end
  end
end

return {
  size = {112, 16},
  probes = probes,
  draw = function()
    gfx.draw_model { model = model, transform = mat.orthographic(0, 112, 0, 16, -1, 1) }
  end,
}
