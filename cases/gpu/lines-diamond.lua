-- Ends inside and outside their pixels' diamonds: a pixel is drawn only if the line leaves its diamond.
local ends = {
  {144, 27, 233, 119}, {20, 198, 134, 88}, {204, 225, 78, 171}, {76, 214, 137, 94}, {184, 45, 67, 181},
  {205, 95, 50, 210}, {105, 204, 202, 148}, {128, 149, 232, 191}, {125, 144, 228, 111}, {126, 108, 20, 157},
  {104, 137, 173, 27}, {38, 41, 24, 135}, {83, 88, 48, 224}, {185, 202, 95, 136}, {49, 26, 99, 118},
  {86, 47, 84, 206}, {229, 25, 77, 24}, {186, 27, 121, 192}, {163, 29, 171, 229}, {108, 45, 72, 166},
  {95, 149, 147, 24}, {157, 74, 88, 214}, {219, 203, 145, 54}, {170, 220, 116, 39},
}
local position = {}
for i, e in ipairs(ends) do
  local x, y = (i - 1) % 6 * 16, (i - 1) // 6 * 16
  position[2 * i - 1], position[2 * i] = {x + e[1] / 16, y + e[2] / 16}, {x + e[3] / 16, y + e[4] / 16}
end

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "lines", position = position }, color = {1, 0.8, 0.2} }
  end,
}
