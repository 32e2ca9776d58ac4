# Turns gcovr's summary into a row for each folder of src/. Percentages are rounded down.
def share(covered; total):
  (map(covered) | add) as $some | (map(total) | add) as $all
  | [if $all > 0 then "\($some * 1000 / $all | floor / 10)%" else "-" end, "\($some)/\($all)"];

def row($name): [$name] + share(.line_covered; .line_total) + share(.branch_covered; .branch_total);

def folder: .filename | split("/")[:2] | join("/");

["folder", "lines", "", "branches"], (.files | (group_by(folder)[] | row(.[0] | folder)), row("all"))
| @tsv
