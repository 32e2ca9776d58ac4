---@meta

---The Nintendo 64's RDP, from raw commands.
rdp = {}

---Runs a dump on a console of its own, and draws its last colour image on the current target.
---@param dump string A whole RDPDUMP2 file, as `read_file` gives it.
---@param frame? integer Counted from 0; the last by default.
function rdp.replay(dump, frame) end
