---@meta
--- The PlayStation 2's Graphics Synthesizer. Packets are strings: join them with `..`.
gs = {}

--- A register's 64 bits, or its fields by lower-case name, laid over `value` if that is given.
---@alias rastergate.GsValue integer|table<string, number|boolean|string>

---@class rastergate.GsSprite
---@field x? number the centre, in pixels from the middle of the picture
---@field y? number points down
---@field z? integer bigger is nearer
---@field width number
---@field height number
---@field rotation? number radians, clockwise; at 0 the sprite faces up
---@field color? integer[] R, G, B, A as bytes; 0x80, the default, leaves the texture as it is
---@field u? number the first frame's corner, in texels
---@field v? number
---@field texture_width? number a frame's size in texels; by default the size on the screen
---@field texture_height? number
---@field frames? integer they follow one another to the right
---@field ticks_per_frame? integer
---@field tick? integer the time since the animation began

---@class rastergate.GsTag
---@field nloop? integer 1 by default
---@field eop? boolean true by default
---@field flg? "packed"|"reglist"|"image"
---@field prim? rastergate.GsValue also sets PRE
---@field regs? string[] 1 to 16 descriptors, such as "RGBAQ" or "A+D"

---@class rastergate.GsTexture
---@field address integer the first block
---@field format? "PSMCT32"|"PSMT8"
---@field path? string a PNG, whose alpha is halved so that opaque is 0x80; for PSMT8, one with a palette
---@field size? integer[] with `pixels`, in place of `path`
---@field pixels? string RGBA bytes, or for PSMT8 indices
---@field palette? string RGBA bytes of up to 256 colours, in index order

---@class rastergate.GsShown
---@field address integer the first block
---@field width integer in pixels, a multiple of 64
---@field format? "PSMCT32"|"PSMCT24"|"PSMCT16"|"PSMCT16S"|"PSMZ32"|"PSMZ24"|"PSMZ16"|"PSMZ16S"

--- Sends whole GIF tags with their payloads. State carries over to the next call.
---@param stream string
function gs.send(stream) end

--- Sends the joined data of a DMA source chain, as one `gs.send` would.
---@param memory string its first byte is address 0
---@param address integer of the chain's first tag, in bytes
function gs.send_chain(memory, address) end

--- Makes the picture show this buffer, in place of the last primitive's frame. The last call counts.
---@param buffer rastergate.GsShown
function gs.show(buffer) end

--- While on, there are no warnings of texels that were overwritten, never uploaded or uploaded otherwise.
---@param on boolean
function gs.allow_stale(on) end

--- The stream as text, tag by tag and register by register.
---@param stream string
---@return string
function gs.list(stream) end

--- Sets up and clears frame and Z buffers, with 2048, 2048 at the middle of the picture.
---@param options { size: integer[], color?: integer[] }
---@return string packet
---@return integer free the first block after the buffers
function gs.setup(options) end

--- Uploads a texture and selects it.
---@param texture rastergate.GsTexture
---@return string packet
---@return integer tex0 the value of TEX0 that selects it again
---@return integer free the first block after it
function gs.texture(texture) end

---@param tag rastergate.GsTag
---@return string
function gs.tag(tag) end

--- An A+D packet, tag included. Further pairs of register and value may follow.
---@param register string
---@param value rastergate.GsValue
---@param ... string|rastergate.GsValue
---@return string
function gs.set(register, value, ...) end

--- A quadword for each pair, to follow a PACKED tag. Registers from address 12 on come as A+D.
---@param register string
---@param value rastergate.GsValue
---@param ... string|rastergate.GsValue
---@return string
function gs.packed(register, value, ...) end

--- Eight bytes for each pair, to follow a REGLIST tag. Pad an odd total with "NOP", 0.
---@param register string
---@param value rastergate.GsValue
---@param ... string|rastergate.GsValue
---@return string
function gs.reglist(register, value, ...) end

--- The sprite's packet: one textured, blended triangle strip.
---@param sprite rastergate.GsSprite
---@return string
function gs.sprite(sprite) end

--- Changes `x` and `y` to move the sprite the way it faces.
---@param sprite rastergate.GsSprite
---@param distance number pixels; backwards if negative
function gs.move_sprite(sprite, distance) end
