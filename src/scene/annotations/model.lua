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

---The matrix of a camera that just sees the whole model, and all of the animation that posed it.
---@param aspect? number Width over height; by default the picture's.
---@return rastergate.Matrix
function Model:fit(aspect) end

---@return { name: string, duration: number }[]
function Model:animations() end

---@class rastergate.ModelPose
---@field time? number In seconds; 0 by default.
---@field animation? string|integer A name, or a number from 1. By default the first, and all that can play beside it.

---The model as it is at one time, with its cameras and bounds.
---@param pose rastergate.ModelPose
---@return rastergate.Model
function Model:pose(pose) end

---@class rastergate.ModelOptions
---@field points_and_lines? boolean By default they are left out only beside the faces of an OBJ file.
---@field recenter? boolean Moves the first vertex to the origin before positions become floats.

---Loads a model, once per scene however often it is named.
---@param path string
---@param options? rastergate.ModelOptions
---@return rastergate.Model
function gfx.model(path, options) end

---The keys of gfx.draw go over what the model's materials say; `color` multiplies theirs.
---@class rastergate.ModelDraw: rastergate.DrawState
---@field model rastergate.Model
---@field camera? string Give this or `transform`.
---@field lit? boolean Uses the built-in lights, which move with the camera.

---Draws base colour x vertex colour x texture, unlit and depth-tested, unless given `lit` or a `shader`.
---@param draw rastergate.ModelDraw
function gfx.draw_model(draw) end
