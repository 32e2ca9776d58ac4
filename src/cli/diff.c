#include "gate/diff.h"

#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/suite_options.h"
#include "os/path.h"
#include "results/folder.h"

#include <stdlib.h>

typedef RG_ARRAY(rg_rect) region_list;

static bool parse_region(const char *text, void *target, rg_error *error)
{
    int64_t numbers[4];
    if (!rg_parse_integers(text, ',', 4, 0, INT32_MAX, numbers) || numbers[2] == 0 || numbers[3] == 0)
        return rg_fail(error, RG_ERROR_INPUT, "expected X,Y,W,H in pixels, with W and H above 0");
    rg_need_push((region_list *)target, (rg_rect){(int32_t)numbers[0], (int32_t)numbers[1],
                                                  (int32_t)numbers[2], (int32_t)numbers[3]});
    return true;
}

static int print_verdict(const rg_result *result, const char *output)
{
    bool passed = result->verdict == RG_VERDICT_PASSED;
    rg_print_result(result, passed ? RG_TONE_GOOD : RG_TONE_BAD, passed ? "PASS" : "FAIL", NULL);
    for (size_t i = 0; passed && i < result->notes.count; i++)
        printf("  note: %s\n", result->notes.items[i]);
    if (passed && result->difference.changed > 0)
        printf("  within the tolerance; pixels that changed: %u\n", result->difference.changed);
    if (output && !result->has_difference)
        printf("  %s was not written: the sizes differ\n", output);
    return passed ? RG_EXIT_OK : RG_EXIT_FAILED;
}

static int diff_files(const rg_diff_request *request, const char *output)
{
    if (request->out || request->expectations)
        return rg_refuse(
            "--out and --expectations are for two folders; for two files, -o saves the diff picture");
    if (output && (rg_is_same_file(output, request->golden) || rg_is_same_file(output, request->actual)))
        return rg_refuse("-o %s would overwrite a picture that is compared", output);
    rg_error error;
    rg_result result = {0};
    bool compared = (!output || (rg_name_suits_png(output, &error) &&
                                 rg_may_replace(output, &rg_picture_output, &error))) &&
                    rg_diff_files(request, output, &result, &error);
    int status = compared ? print_verdict(&result, output) : rg_refuse("%s", error.message);
    rg_result_free(&result);
    return status;
}

static int diff_folders(rg_diff_request *request, const char *output, bool verbose)
{
    const char *other = rg_is_folder(request->golden) ? request->actual : request->golden;
    if (!rg_is_folder(other))
        return rg_refuse("diff takes two files or two folders, and %s is not a folder", other);
    if (output && (request->out || rg_path_has_extension(output, ".png")))
        return rg_refuse("two folders give a folder of reports and no one picture; name it with --out");
    if (!request->out)
        request->out = output ? output : RG_DEFAULT_OUT;
    request->reproduce = rg_pasted_command("diff");
    rg_error error;
    rg_results results = {0};
    const char *const inputs[] = {request->golden, request->actual};
    bool compared =
        rg_report_folder_open(request->out, inputs, 2, &error) && rg_diff_folders(request, &results, &error);
    if (compared)
        rg_offer_report(&results, request->out);
    int status =
        compared ? rg_deliver_results(&results, request->out, verbose) : rg_refuse("%s", error.message);
    rg_results_free(&results);
    rg_texts_free(&request->reproduce);
    return status;
}

int rg_diff_command(int argc, char **argv)
{
    rg_diff_request request = {0};
    region_list ignored = {0};
    const char *output = NULL;
    bool verbose = false;
    const rg_option options[] = {
        rg_channel_option(&request.tolerance),
        rg_pixels_option(&request.tolerance),
        {"ignore", 0, "X,Y,W,H", "leave this region out; may be repeated", parse_region, &ignored},
        {"output", 'o', "DIFF.png", "for files: save a picture of the differences", rg_option_text, &output},
        {"out", 0, "DIR", "for folders: where the reports go (default: build/report)", rg_option_text,
         &request.out},
        {"expectations", 0, "FILE", "for folders: known failures, tolerances and ignored regions",
         rg_option_text, &request.expectations},
        rg_jobs_option(&request.limits),
        rg_timeout_option(&request.limits),
        rg_verbose_option(&verbose),
        {0},
    };
    const rg_usage usage = {"GOLDEN ACTUAL",
                            "Compares two pictures, or those below two folders: PNG, JPEG, BMP, TGA or PNM.",
                            2, 2, options};
    char **paths = rg_parse_arguments(&usage, argc, argv).words;
    request.golden = paths[0];
    request.actual = paths[1];
    request.tolerance.ignored = ignored.items;
    request.tolerance.ignored_count = ignored.count;
    int status = rg_is_folder(paths[0]) || rg_is_folder(paths[1]) ? diff_folders(&request, output, verbose)
                                                                  : diff_files(&request, output);
    free(ignored.items);
    return status;
}
