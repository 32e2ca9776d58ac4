---@meta

---Elements 1 to 16 run column after column. `a * b` applies `b` first; `a * {x, y, z}` gives {x, y, z, w}.
---@class rastergate.Matrix
---@field [integer] number
---@operator mul(rastergate.Matrix): rastergate.Matrix
---@operator mul(number[]): number[]

---Angles are radians. Space is right-handed, and the eye looks down -z.
mat = {}

---@return rastergate.Matrix
function mat.identity() end

---@param elements number[] Sixteen, column after column.
---@return rastergate.Matrix
function mat.new(elements) end

---@param x number
---@param y number
---@param z number
---@return rastergate.Matrix
---@overload fun(offset: number[]): rastergate.Matrix
function mat.translate(x, y, z) end

---@param x number
---@param y number
---@param z number
---@return rastergate.Matrix
---@overload fun(factor: number|number[]): rastergate.Matrix
function mat.scale(x, y, z) end

---@param angle number
---@return rastergate.Matrix
function mat.rotate_x(angle) end

---@param angle number
---@return rastergate.Matrix
function mat.rotate_y(angle) end

---@param angle number
---@return rastergate.Matrix
function mat.rotate_z(angle) end

---@param fov_y number
---@param aspect number Width over height; see gfx.aspect.
---@param near number
---@param far number May be math.huge.
---@return rastergate.Matrix
function mat.perspective(fov_y, aspect, near, far) end

---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return rastergate.Matrix
function mat.orthographic(left, right, bottom, top, near, far) end

---@param eye number[]
---@param target number[]
---@param up? number[] {0, 1, 0} by default.
---@return rastergate.Matrix
function mat.look_at(eye, target, up) end

---@param matrix rastergate.Matrix
---@return rastergate.Matrix
function mat.inverse(matrix) end

---@param matrix rastergate.Matrix
---@return rastergate.Matrix
function mat.transpose(matrix) end
