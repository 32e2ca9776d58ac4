-- The camera of the cave. It looks level, with its lens shifted, so a plane at one depth is only scaled.
local view = {
  size = {256, 224},
  pixel_aspect = {8, 7},
  eye_height = 2.4,
  horizon = 98, -- the row of the picture
  focal = 252, -- rows for each unit of height at a distance of one
}

local width, height = view.size[1], view.size[2]
local stretch = view.pixel_aspect[1] / view.pixel_aspect[2]

view.transform = mat.translate(0, 1 - 2 * view.horizon / height, 0)
  * mat.perspective(2 * math.atan(height / 2 / view.focal), width / height * stretch, 0.5, 60)
  * mat.translate(0, -view.eye_height, 0)

---Where a point lands in the picture.
---@param x number
---@param y number
---@param z number
---@return number column
---@return number row
function view.project(x, y, z)
  return width / 2 - x / z * view.focal / stretch, view.horizon + (y - view.eye_height) / z * view.focal
end

---The point at depth z that the centre of a pixel shows.
---@param column integer
---@param row integer
---@param z number
---@return number x
---@return number y
function view.unproject(column, row, z)
  return (width / 2 - column - 0.5) * z * stretch / view.focal,
    view.eye_height + (row + 0.5 - view.horizon) * z / view.focal
end

---Frames are sixtieths of a second.
---@param frame integer
---@return number
function view.seconds(frame)
  return frame / 60
end

return view
