std = "lua54"
max_line_length = 120

-- What the sandbox gives a scene, and what it takes away.
read_globals = { "gfx", "mat", "rdp", "rdpq", "gs", "read_file" }
not_globals = { "io", "os", "debug", "dofile", "loadfile" }

-- Annotations declare the API for editors: they define its globals, with empty bodies.
files["src/scene/annotations"] = {
  globals = read_globals,
  unused = false,
  unused_args = false,
  max_line_length = false,
}

-- Workloads build a vertex or texel on one line.
files["bench"] = { max_line_length = 135 }
