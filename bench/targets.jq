# The speed targets, from a list of `bench`'s JSON files, as tab-separated rows. bench.mk names the scenes of
# $workloads, $shaders and $techniques.

def rounded: . * 1000 | round / 1000;
def geometric_mean: map(log) | add / length | exp;

# One {name, value} for each of the scenes, or none at all: a part of a group says nothing of its mean or its
# lowest. Of a scene's rows the compiler's counts, since that is the default engine, and of those the last.
def figures($scenes; $pipeline; $threads; value):
  [.results[] | select(.pipeline == $pipeline and .threads == $threads and .pixels_right and value != null)]
  | sort_by(.engine == "compiler") as $rows
  | $scenes | map(. as $name | {$name, value: ($rows | map(select(.case == $name)) | last | value)})
  | if all(.value != null) then . else [] end;
def scaling(value): [.scaling[] | {name: "\(.quantity), \(.pipeline)", value: value} | select(.value != null)];

# Each takes [{name, value}], and gives the value with where it was found, or null.
def mean: if length > 0 then {value: (map(.value) | geometric_mean), name: "geometric mean"} else null end;
def lowest: min_by(.value);
def highest: max_by(.value);

def row($target; $bound; met):
  [$target, $bound] + if . == null then ["-", "not measured", ""]
                      else [(.value | rounded), (if .value | met then "met" else "missed" end), .name] end;
def at_least($target; $bound): row($target; ">= \($bound)"; . >= $bound);
def at_most($target; $bound): row($target; "<= \($bound)"; . <= $bound);
def each_at_most($target; $bound): (mean | at_most($target; $bound)), (highest | at_most("\($target), highest"; $bound));

def over_llvmpipe($group; $scenes; $pipeline; $mean_bound; $lowest_bound):
  "\($group): \($pipeline) / llvmpipe" as $target
  | figures($scenes; $pipeline; 1; .gain_over_peer)
  | (mean | at_least($target; $mean_bound)), (lowest | at_least("\($target), lowest"; $lowest_bound));

# angrylion-rdp-plus is not run. It was measured to take these shares of the quicker llvmpipe's time for `sprites`.
def over_angrylion:
  {"rdp-world-3d": 0.33, "rdp-sprites-2d": 0.53, "rdp-blended-rects": 0.88} as $shares
  | figures(["sprites"]; "avx2"; 1;
            if .gain_over_peer and .seconds then .gain_over_peer * .seconds.median else null end) as [$llvmpipe]
  | figures($shares | keys; "avx2"; 1;
            if $llvmpipe and .seconds then ($shares[.case] // 0) * $llvmpipe.value / .seconds.median else null end)
  | "RDP dumps: avx2 / angrylion, estimated" as $target
  | (mean | at_least($target; 3)), (lowest | at_least("\($target), lowest"; 1.5));

{results: map(.results[]), scaling: map(.scaling[])}
| ([$workloads, $shaders, $techniques] | map(split(" "))) as [$workloads, $shaders, $techniques]
| ($workloads | map(select(startswith("mesh-") | not))) as $no_meshes
| (first(("avx512", "avx2", "neon", "sse") as $name
         | select(any(.results[]; .pipeline == $name and (.emulated | not))) | $name) // "scalar") as $widest
| ["target", "bound", "measured", "result", "where"],
  over_llvmpipe("shaders"; $shaders; "avx512"; 2; 1.2),
  over_llvmpipe("shaders"; $shaders; "avx2"; 1.5; 1),
  over_llvmpipe("workloads"; $workloads; "avx512"; 4; 2.5),
  over_llvmpipe("workloads"; $workloads; "avx2"; 3.3; 2),
  over_llvmpipe("workloads"; $workloads; "neon"; 1.5; 1),
  over_llvmpipe("techniques"; $techniques; "avx2"; 1.5; 1),
  over_angrylion,
  (figures($no_meshes; "sse"; 1; .gain_over_scalar) | mean | at_least("interpreted sse / scalar, no meshes"; 3)),
  (figures(["sunbeams"]; "sse"; 1; .gain_over_scalar) | lowest | at_least("sunbeams: interpreted sse / scalar"; 4)),
  (figures($no_meshes; $widest; 2; .gain_over_one_thread)
   | "two threads / one, \($widest), no meshes" as $target
   | (mean | at_least($target; 1.7)), (lowest | at_least("\($target), lowest"; 1.7))),
  (figures(["mesh-200k"]; $widest; 2; .gain_over_one_thread) | lowest
   | at_least("mesh-200k: two threads / one, \($widest)"; 1.7)),
  (figures($workloads; "neon"; 1; .instructions_over_scalar)
   | each_at_most("workloads: interpreted neon instructions / scalar Arm"; 0.4)),
  (figures($shaders; "neon"; 1; .instructions_over_interpreter)
   | each_at_most("shaders: compiled neon instructions / interpreted"; 0.5)),
  (scaling(.time_ratio) | highest | at_most("ten times the work: time"; 11)),
  (scaling(.memory_ratio) | highest | at_most("ten times the work: memory"; 11))
| @tsv
