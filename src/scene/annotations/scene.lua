---@meta

---@class rastergate.Probe
---@field at? integer[] One pixel: x and y from the top left.
---@field area? integer[] In place of `at`: x, y, width and height.
---@field color integer[]|fun(x: integer, y: integer): number?, number?, number?, number? From 0 to 255.
---@field within? integer How far a channel may be off.
---@field frame? integer The only frame in which it holds.

---What a scene returns. For completion, put `---@type rastergate.Scene` before the table.
---@class rastergate.Scene
---@field size integer[] Width and height.
---@field draw fun(frame: integer)
---@field frames? integer[]
---@field probes? rastergate.Probe[]
---@field pixel_aspect? integer[] A pixel's width and height, such as {8, 7}.
---@field tolerance? { channel?: integer, pixels?: integer, reason?: string }
---@field golden_from? string The other program that drew the golden.
---@field expect_error? string Text that the failure of `draw` must contain.
---@field same_as? string A scene whose picture this one must equal.
---@field differs_from? string A scene whose picture this one must not equal.

---The bytes of a file. The path counts from the scene's folder.
---@param path string
---@return string
function read_file(path) end
