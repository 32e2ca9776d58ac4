#include "timing/saved_figures.h"

json_t *rows(const char *list)
{
    static json_t *loaded; /* keeps every reading alive until the test ends */
    loaded = loaded ? loaded : json_array();
    json_t *figures = json_load_file(scratch_path("out/figures.json"), 0, NULL);
    json_array_append_new(loaded, figures);
    cr_assert_not_null(json_object_get(figures, list));
    return json_object_get(figures, list);
}

json_t *field(const char *list, size_t row, const char *key)
{
    json_t *value = json_object_get(json_array_get(rows(list), row), key);
    cr_assert_not_null(value, "%s[%zu] has no %s", list, row, key);
    return value;
}

double number(const char *list, size_t row, const char *key)
{
    cr_assert(json_is_number(field(list, row, key)), "%s is not a number", key);
    return json_number_value(field(list, row, key));
}

double inner(const char *list, size_t row, const char *key, const char *part)
{
    return json_number_value(json_object_get(field(list, row, key), part));
}

const char *text(const char *list, size_t row, const char *key)
{
    cr_assert(json_is_string(field(list, row, key)), "%s is not a string", key);
    return json_string_value(field(list, row, key));
}
