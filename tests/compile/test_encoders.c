/* Every primitive of every target against binutils. Any host can encode for any target. */
#include "compile/encodings.h"
#include "random/dice.h"
#include "support/support.h"

#define TargetTest(name)                                                                                     \
    static void name(const rg_compile_target *target);                                                       \
    Test(encoders, name##_on_sse)                                                                            \
    {                                                                                                        \
        name(&rg_target_sse);                                                                                \
    }                                                                                                        \
    Test(encoders, name##_on_avx2)                                                                           \
    {                                                                                                        \
        name(&rg_target_avx2);                                                                               \
    }                                                                                                        \
    Test(encoders, name##_on_avx512)                                                                         \
    {                                                                                                        \
        name(&rg_target_avx512);                                                                             \
    }                                                                                                        \
    Test(encoders, name##_on_neon)                                                                           \
    {                                                                                                        \
        name(&rg_target_neon);                                                                               \
    }                                                                                                        \
    static void name(const rg_compile_target *target)

/* Either side of where each encoding needs more bytes: x86 counts a signed byte of 1, 4, 16 or 64 bytes, and
   Arm 12 bits of 1, 4 or 16, and then 16 bits at a time. */
static const int32_t offsets[] = {0,    4,    16,   64,   68,    124,   128,   508,   512,   2032,      2048,
                                  4092, 4096, 8128, 8192, 16380, 16384, 65520, 65536, 65540, 0x12345640};

static void expect(const rg_compile_target *target, rg_machine_instruction instruction)
{
    const char *assembly = expected_assembly(target, &instruction);
    if (!assembly)
        cr_assert_fail("nothing is expected of primitive %d", instruction.primitive);
    expect_encoding(&instruction, 1, assembly);
}

/* Counts through the registers that the allocator may use. */
static rg_location usable_register(const rg_compile_target *target, uint32_t number)
{
    return rg_in_register((target->scratch + 1 + number % (target->registers - 1)) % target->registers);
}

static rg_location memory_place(uint32_t number)
{
    return (rg_location){(uint8_t)(RG_IN_SLOTS + number % 4), offsets[number % COUNT(offsets)]};
}

static uint32_t immediate_for(rg_primitive primitive, uint32_t number)
{
    if (primitive >= RG_DO_SHL_BY && primitive <= RG_DO_PAIR_SAR_BY)
        return 1 + number % (primitive < RG_DO_PAIR_SHL_BY ? 31 : 15);
    return primitive == RG_DO_FOURS ? number % 8 : 0;
}

/* Over `number`, each field takes every register, beside low and high ones in the others. */
static rg_machine_instruction on_registers(const rg_compile_target *target, rg_primitive primitive,
                                           uint32_t number)
{
    return (rg_machine_instruction){(uint8_t)primitive, .immediate = immediate_for(primitive, number),
                                    .result = usable_register(target, number),
                                    .operands = {usable_register(target, 2 * number + 1),
                                                 usable_register(target, 4 * number + 2),
                                                 usable_register(target, 8 * number + 3)}};
}

static bool reads_table(rg_primitive primitive)
{
    return primitive >= RG_DO_WORD && primitive < RG_DO_MOVE;
}

static rg_machine_instruction on_table(const rg_compile_target *target, rg_primitive primitive,
                                       uint32_t number)
{
    static const uint8_t tables[] = {0, 1, 15, 16, 159};
    rg_machine_instruction instruction = on_registers(target, primitive, number);
    instruction.table = tables[number % COUNT(tables)];
    instruction.offset = offsets[number % COUNT(offsets)];
    for (uint32_t i = 0; i < 2; i++)
        if (rg_needs_memory(primitive, i))
            instruction.operands[i] = memory_place(number * (2 + 3 * i) + i);
    return instruction;
}

TargetTest(every_primitive_with_every_register)
{
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive < RG_DO_COUNT; primitive++) {
        if (!target->has(target, primitive) || rg_jumps(primitive))
            continue;
        for (uint32_t number = 0; number < 31; number++)
            expect(target, (reads_table(primitive) ? on_table : on_registers)(target, primitive, number));
    }
    compare_encodings();
}

TargetTest(the_result_may_be_any_of_the_operands)
{
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive < RG_DO_COUNT; primitive++) {
        if (!target->has(target, primitive) || (primitive >= RG_DO_WORD && primitive != RG_DO_MOVE))
            continue;
        /* Each operand is the result, or one of two others. */
        for (uint32_t ways = 0; ways < (primitive == RG_DO_SELECT ? 27 : 9); ways++) {
            rg_machine_instruction instruction = on_registers(target, primitive, primitive + ways);
            for (uint32_t i = 0, rest = ways; i < 3; i++, rest /= 3)
                instruction.operands[i] = usable_register(target, primitive + ways + rest % 3 * 7);
            expect(target, instruction);
        }
    }
    compare_encodings();
}

TargetTest(operands_in_memory_at_every_distance)
{
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive < RG_DO_WORD; primitive++) {
        int operand = target->has(target, primitive) ? target->memory_operand(target, primitive) : -1;
        for (uint32_t number = 0; operand >= 0 && number < COUNT(offsets); number++) {
            rg_machine_instruction instruction = on_registers(target, primitive, primitive + number);
            if (number % 3 < 2)
                instruction.operands[number % 3 ? 2 : !operand] = instruction.result;
            instruction.operands[operand] = memory_place(primitive + number);
            expect(target, instruction);
        }
    }
    for (uint32_t number = 0; number < 4 * COUNT(offsets); number++) {
        rg_location reg = usable_register(target, number), place = memory_place(number);
        expect(target, (rg_machine_instruction){RG_DO_MOVE, .result = reg, .operands = {place}});
        expect(target, (rg_machine_instruction){RG_DO_MOVE, .result = place, .operands = {reg}});
    }
    compare_encodings();
}

/* The allocator gives it out in kernels that neither gather nor scatter. */
TargetTest(the_scratch_register_is_like_any_other_where_only_gathers_need_it)
{
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive <= RG_DO_MOVE; primitive++) {
        if (!target->has(target, primitive) || primitive == RG_DO_GATHER || primitive == RG_DO_SCATTER)
            continue;
        for (uint32_t field = 0; field < 4; field++) {
            rg_machine_instruction instruction =
                (reads_table(primitive) ? on_table : on_registers)(target, primitive, field);
            rg_location *place = field < 3 ? &instruction.operands[field] : &instruction.result;
            if (!target->scratch_always && place->storage == RG_IN_REGISTER)
                *place = rg_in_register(target->scratch);
            expect(target, instruction);
        }
    }
    compare_encodings();
}

/* Two megabytes is past the reach of Arm's conditional branches. */
TargetTest(jumps_reach_near_and_far_both_ways)
{
    static const int32_t distances[] = {0, 16, -16, 256, -256, 1 << 21, -(1 << 21)};
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive < RG_DO_COUNT; primitive++) {
        for (uint32_t i = 0; rg_jumps(primitive) && i < COUNT(distances); i++) {
            rg_machine_instruction jump = on_registers(target, primitive, 5 * i + 2);
            jump.offset = 32 << i;
            expect_jump(jump, distances[i]);
        }
    }
    compare_encodings();
}

static const rg_machine_instruction label = {.primitive = RG_DO_LABEL};

TargetTest(a_table_is_looked_up_again_only_after_another_or_a_label)
{
    rg_machine_instruction first = on_table(target, RG_DO_WORD, 0), second = on_table(target, RG_DO_WORD, 1);
    const char *of_first = expected_assembly(target, &first), *of_second = expected_assembly(target, &second);
    const char *known = strchr(of_first, ';');
    begin_encodings(target);
    expect_encoding((rg_machine_instruction[]){first, first, second, first, label, first}, 6,
                    formatted("%s; %s; %s; %s; %s", of_first, known, of_second, of_first, of_first));
    compare_encodings();
}

static rg_machine_instruction comparison_into(uint32_t reg)
{
    return (rg_machine_instruction){RG_DO_SGT, .result = rg_in_register(reg),
                                    .operands = {rg_in_register(8), rg_in_register(9)}};
}

static const char *compared_into(uint32_t reg, uint32_t mask)
{
    return formatted("vpcmpgtd k%u, zmm8, zmm9; vpmovm2d zmm%u, k%u;", mask, reg, mask);
}

static rg_machine_instruction selection_by(uint32_t reg)
{
    return (rg_machine_instruction){
        RG_DO_SELECT, .result = rg_in_register(10),
        .operands = {rg_in_register(reg), rg_in_register(11), rg_in_register(12)}};
}

static const char *selected_by(uint32_t mask)
{
    return formatted("vblendmps zmm10{k%u}, zmm12, zmm11;", mask);
}

Test(encoders, avx512_keeps_a_mask_until_a_label)
{
    begin_encodings(&rg_target_avx512);
    expect_encoding((rg_machine_instruction[]){comparison_into(0), selection_by(0), label, selection_by(0),
                                               selection_by(0)},
                    5,
                    formatted("%s %s vpmovd2m k2, zmm0; %s %s", compared_into(0, 1), selected_by(1),
                              selected_by(2), selected_by(2)));
    compare_encodings();
}

/* k0 cannot mask. */
Test(encoders, avx512_keeps_the_last_seven_masks)
{
    rg_machine_instruction instructions[11];
    const char *assembly = "";
    for (uint32_t i = 0; i < 8; i++) {
        instructions[i] = comparison_into(20 + i);
        assembly = formatted("%s %s", assembly, compared_into(20 + i, 1 + i % 7));
    }
    instructions[8] = selection_by(27);
    instructions[9] = selection_by(21);
    instructions[10] = selection_by(20);
    begin_encodings(&rg_target_avx512);
    expect_encoding(instructions, COUNT(instructions),
                    formatted("%s %s %s vpmovd2m k2, zmm20; %s", assembly, selected_by(1), selected_by(2),
                              selected_by(2)));
    compare_encodings();
}

Test(encoders, avx512_forgets_a_mask_whose_register_is_written)
{
    const rg_compile_target *target = &rg_target_avx512;
    begin_encodings(target);
    for (rg_primitive primitive = 0; primitive <= RG_DO_MOVE; primitive++) {
        if (!target->has(target, primitive) || primitive == RG_DO_STORE_AT || primitive == RG_DO_SCATTER)
            continue;
        rg_machine_instruction write =
            (reads_table(primitive) ? on_table : on_registers)(target, primitive, 20);
        char *written = (char *)expected_assembly(target, &write);
        /* A comparison or selection takes the second mask, and a comparison leaves its result there. */
        bool compares = strstr(written, "vpmovm2d"), takes_mask = strstr(written, "k1");
        for (char *mask = written; (mask = strstr(mask, "k1"));)
            mask[1] = '2';
        uint32_t mask = takes_mask && !compares ? 3 : 2;
        expect_encoding((rg_machine_instruction[]){comparison_into(20), write, selection_by(20)}, 3,
                        formatted("%s %s; %s %s", compared_into(20, 1), written,
                                  compares ? "" : formatted("vpmovd2m k%u, zmm20;", mask),
                                  selected_by(mask)));
    }
    compare_encodings();
}
