---@meta

---A glTF, GLB or OBJ file, with every node's transform applied.
---@class rastergate.Model
local Model = {}

---The matrix from the model's space to clip space, as one of its cameras sees it.
---@param name string The name of the camera's node (the object, in Blender), or of the camera itself.
---@return rastergate.Matrix
function Model:camera(name) end

---The corners of the box around the model.
---@return number[] low
---@return number[] high
function Model:bounds() end

---Loads a model, once per scene however often it is named.
---@param path string
---@return rastergate.Model
function gfx.model(path) end

---The keys of gfx.draw go over what the model's materials say; `color` multiplies theirs.
---@class rastergate.ModelDraw: rastergate.DrawState
---@field model rastergate.Model
---@field camera? string Give this or `transform`.

---Draws base colour x vertex colour x texture, unlit and depth-tested, unless given a `shader`.
---@param draw rastergate.ModelDraw
function gfx.draw_model(draw) end
