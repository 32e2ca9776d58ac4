/* Looks ahead through a branch or loop before it is lowered. */
#include "shader/spirv/lowering.h"

enum { ASSUMED_TRIPS = 8, MAX_COST = 1 << 20 };

typedef struct {
    const rg_spv_block *start;
    uint32_t stamp, count; /* the blocks found are the first `count` of the worklist */
    rg_spv_region region;
} survey;

static void reach(rg_lowering *low, survey *state, uint32_t label)
{
    const rg_spv_id *id = rg_spv_lookup(low, label);
    if (label == state->start->merge)
        return;
    if (id->target) {
        state->region.needs_control = true;
        state->region.needs_blocks |= !low->targets[id->target - 1].is_open;
        return;
    }
    rg_spv_block *block = rg_spv_block_at(low, label);
    if (block->stamp != state->stamp) {
        block->stamp = state->stamp;
        low->worklist[state->count++] = block;
    }
}

static void follow_branch(rg_lowering *low, survey *state, const rg_spv_block *block)
{
    rg_spv_instruction in = block->last;
    rg_spv_spend(low, in.count);
    switch (in.op) {
    case SpvOpBranch: reach(low, state, rg_spv_word(low, in, 1)); break;
    case SpvOpBranchConditional:
        reach(low, state, rg_spv_word(low, in, 2));
        reach(low, state, rg_spv_word(low, in, 3));
        break;
    case SpvOpSwitch:
        state->region.needs_control = true;
        for (uint32_t i = 2; i < in.count; i += 2)
            reach(low, state, in.words[i]);
        break;
    case SpvOpReturn:
    case SpvOpReturnValue:
        if (block->function == low->function)
            reach(low, state, block->function->id);
        else
            state->region.needs_control |= block->function->returns_early;
        break;
    default: state->region.needs_control = true;
    }
}

static void follow_calls(rg_lowering *low, survey *state, const rg_spv_block *block)
{
    for (uint32_t at = block->start; at < block->end;) {
        rg_spv_instruction in = rg_spv_instruction_at(low, at);
        at += in.count;
        if (in.op != SpvOpFunctionCall)
            continue;
        const rg_spv_function *callee = rg_spv_id_in(low, in, 3)->function;
        RG_SPV_REQUIRE(low, callee);
        reach(low, state, callee->first_block);
    }
}

static survey explore(rg_lowering *low, rg_spv_block *start)
{
    survey state = {.start = start, .stamp = ++low->stamp};
    uint64_t cost = 0, loops = 0;
    if (start->continues) {
        start->stamp = state.stamp;
        low->worklist[state.count++] = start;
    } else {
        follow_branch(low, &state, start);
    }
    for (uint32_t i = 0; i < state.count; i++) {
        const rg_spv_block *block = low->worklist[i];
        cost += block->cost;
        loops += block->continues && block != start;
        state.region.needs_control |= block->continues || block->indexes_large_variable;
        if (block->has_call)
            follow_calls(low, &state, block);
        follow_branch(low, &state, block);
    }
    cost *= loops ? ASSUMED_TRIPS : 1;
    state.region.cost = cost < MAX_COST ? (uint32_t)cost : MAX_COST;
    return state;
}

rg_spv_region rg_spv_survey(rg_lowering *low, rg_spv_block *block)
{
    return explore(low, block).region;
}

/* A parameter of a function that is not running leads nowhere new: its argument is seen at the call. */
static void forget_pointee(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    uint32_t root = rg_spv_id_in(low, in, index)->root;
    rg_spv_variable *variable = root ? rg_spv_lookup(low, root)->pointer.variable : NULL;
    if (variable && variable->stamp != low->stamp) {
        variable->stamp = low->stamp;
        rg_spv_forget_variable(low, variable);
    }
}

static void forget_written_by(rg_lowering *low, rg_spv_instruction in)
{
    if (in.op == SpvOpStore)
        forget_pointee(low, in, 1);
    else if (in.op == SpvOpPhi)
        rg_spv_forget_variable(low, rg_spv_id_in(low, in, 2)->phi);
    else if (in.op == SpvOpFunctionCall || in.op == SpvOpExtInst)
        for (uint32_t i = in.op == SpvOpExtInst ? RG_SPV_ARGUMENTS : 4; i < in.count; i++)
            forget_pointee(low, in, i);
}

void rg_spv_forget_written(rg_lowering *low, rg_spv_block *header)
{
    uint32_t count = explore(low, header).count;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t at = low->worklist[i]->start; at < low->worklist[i]->end;) {
            rg_spv_instruction in = rg_spv_instruction_at(low, at);
            forget_written_by(low, in);
            at += in.count;
        }
    }
}
