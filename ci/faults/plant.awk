# Prints its input with the text $OLD replaced by $NEW. White space does not count, so that formatting
# cannot dislodge a fault. Fails unless $OLD is there exactly once.
{ text = text $0 "\n" }

END {
    old = ENVIRON["OLD"]
    gsub(/[ \t]/, "", old)
    dense = text
    gsub(/[ \t\n]/, "", dense)
    first = old == "" ? 0 : index(dense, old)
    if (!first || index(substr(dense, first + 1), old)) {
        printf "%s has %s: %s\n", FILENAME, first ? "this more than once" : "no such text", ENVIRON["OLD"] > "/dev/stderr"
        exit 1
    }
    for (end = 1; seen < first + length(old) - 1; end++)
        if (substr(text, end, 1) !~ /[ \t\n]/ && ++seen == first)
            start = end
    printf "%s%s%s", substr(text, 1, start - 1), ENVIRON["NEW"], substr(text, end)
}
