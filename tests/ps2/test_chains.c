#include "ps2/scenes.h"

#define DMA                                                                                                  \
    "local ids = { refe = 0, cnt = 1, next = 2, ref = 3, call = 5, ret = 6, stop = 7 }\n"                    \
    "local function dma(id, qwc, address) return string.pack('<I4I4I8', ids[id] << 28 | qwc, address or 0, " \
    "0) end\n"

Test(chains, a_fault_names_the_tag_and_its_offset)
{
    static const char *const cases[][2] = {
        {"dma('next', 0, 0)", "the NEXT tag at byte 0: the chain never ends"},
        {"dma('cnt', 0) .. dma('call', 0, 48) .. dma('next', 0, 16) .. dma('ret', 0)",
         "the chain never ends"},
        {"dma('call', 0, 16) .. dma('call', 0, 32) .. dma('call', 0, 48) .. dma('stop', 0)",
         "the CALL tag at byte 32: CALLs nest too deep"},
        {"dma('cnt', 0)", "the CNT tag at byte 0: the next tag, 16 bytes from byte 16, lies outside"},
        {"dma('cnt', 0) .. dma('refe', 2, 16)", "the REFE tag at byte 16: its data, 32 bytes from byte 16"},
        {"dma('next', 0, 8) .. dma('stop', 0)", "not a multiple of 16"},
        {"dma('next', 0, 1 << 31)", "scratchpad"},
        {"''", "the chain's first tag"},
        {"dma('cnt', 0) .. dma('stop', 3) .. gs.set('PRIM', 7, 'XYZ2', 0)",
         "byte 64 (quadword 4), sent by the END tag at byte 16: PRIM TYPE=7"},
        {"dma('ref', 65535, 0):rep(65536)", "limit of 1073741824"},
        {"dma('call', 0, 65536):rep(4095) .. dma('stop', 0) .. dma('cnt', 0):rep(4096) .. dma('ret', 0)",
         "limit of 4194304"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(failure_of_lines(formatted(DMA "gs.send_chain(%s, 0)", cases[i][0])), cases[i][1]);
}

Test(chains, a_subroutine_may_be_called_again)
{
    const rg_frame *frame =
        record_lines(DMA "gs.send(setup) set('PRIM', { type = 'point' })\n"
                         "gs.send_chain(dma('ret', 2) .. gs.set('XYZ2', { x = 2048, y = 2048 })\n"
                         "  .. dma('call', 0, 0):rep(9) .. dma('ret', 0), 48)");
    cr_assert_eq(rg_mesh_primitive_count(&frame->meshes[frame->mesh_count - 1]), 9);
    cr_assert_eq(rg_frame_origin(frame, frame->command_count - 1, 8).stream_offset, 1 + 32);
}

Test(chains, are_listed_by_address)
{
    const char *path = repository_path("cases/ps2/reference/chain-tags.bin");
    command_result result = run_rastergate("gif", "--chain", "0xc70", path);
    assert_status(result, 0);
    assert_contains(result.out, "    3184  DMAtag");
    assert_contains(result.out, "ID=CALL");
    assert_contains(result.out, "XYZ2");

    result = run_rastergate("gif", "--chain", "8", path);
    assert_status(result, 2);
    assert_contains(result.err, "not a multiple of 16");
    assert_status(run_rastergate("gif", "--chain", "-1", path), 2);
}

Test(show, checks_its_buffer)
{
    assert_contains(failure_of_lines("gs.show { address = 0, width = 100 }"), "a multiple of 64");
    assert_contains(failure_of_lines("gs.show { address = 16384, width = 64 }"), "address");
    assert_contains(failure_of_lines("gs.show { address = 0, width = 64, format = 'PSMT8' }"), "PSMCT16S");
}
