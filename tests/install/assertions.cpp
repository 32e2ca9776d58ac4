// The assertions from C++. The golden `flat` is two pixels of (1, 2, 3).
#include <assert/golden.h>
#include <criterion/criterion.h>
#include <vector>

Test(cxx, asserts)
{
    const std::vector<unsigned char> bytes{3, 2, 1, 4, 2, 1};
    cr_assert_not(RG_MATCHES_GOLDEN("flat", bytes.data(), bytes.size() / 3, 1u, RG_PIXELS_BGR8));
    cr_assert_golden("flat", bytes.data(), 2, 1, RG_PIXELS_BGR8, 0, RG_TOP_DOWN, 1);

    rg_pixels pixels(bytes.data(), 2, 1, RG_PIXELS_BGR8);
    pixels.percent = 50;
    cr_expect_golden("flat", pixels);
}
