# The speed targets, from the JSON of `make bench-peers`, as tab-separated rows.

def rounded: . * 100 | round / 100;
def geometric_mean: map(log) | add / length | exp;
def not_a_mesh: select(.case | startswith("mesh-") | not);
def on_one_thread($pipeline): .results[] | select(.pipeline == $pipeline and .threads == 1);

# Each takes [{name, value}], and gives the value with where it was found, or null.
def mean: if length > 0 then {value: (map(.value) | geometric_mean), name: "geometric mean"} else null end;
def lowest: min_by(.value);
def highest: max_by(.value);

def values_of(rows; name; value): [rows | {name: name, value: value} | select(.value != null)];
def row($target; $bound; met):
  [$target, $bound] + if . == null then ["-", "not measured", ""]
                      else [(.value | rounded), (if .value | met then "met" else "MISSED" end), .name] end;
def at_least($target; $bound): row($target; ">= \($bound)"; . >= $bound);
def at_most($target; $bound): row($target; "<= \($bound)"; . <= $bound);

def over_llvmpipe($pipeline; $mean_bound; $lowest_bound):
  values_of(on_one_thread($pipeline); .case; .gain_over_peer)
  | (mean | at_least("\($pipeline) / llvmpipe"; $mean_bound)), (lowest | at_least("\($pipeline) / llvmpipe, lowest"; $lowest_bound));

([.results[] | select(.emulated | not) | .pipeline] | last) as $widest
| ["target", "bound", "measured", "result", "where"],
  over_llvmpipe("avx512"; 3; 1.5),
  over_llvmpipe("avx2"; 1.5; 1),
  over_llvmpipe("neon"; 1.5; 1),
  (values_of(on_one_thread("sse") | not_a_mesh; .case; .gain_over_scalar)
   | (mean | at_least("sse / scalar, no meshes"; 3)),
     (map(select(.name == "sunbeams")) | lowest | at_least("sse / scalar, sunbeams"; 4))),
  (values_of(.results[] | select(.pipeline == $widest and .threads == 2) | not_a_mesh; .case; .gain_over_one_thread)
   | (mean, lowest) | at_least("two threads / one, \($widest), no meshes"; 1.7)),
  (values_of(on_one_thread("neon"); .case; .instructions_over_scalar)
   | (mean, highest) | at_most("neon instructions / scalar Arm"; 0.4)),
  (values_of(.scaling[]; "\(.quantity), \(.pipeline)"; .time_ratio) | highest | at_most("ten times the work: time"; 11)),
  (values_of(.scaling[]; "\(.quantity), \(.pipeline)"; .memory_ratio) | highest | at_most("ten times the work: memory"; 11))
| @tsv
