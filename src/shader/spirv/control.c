/* Branches, loops and calls.

   Each function that lowers some control returns the label where the lanes that are still running go
   next, or NOWHERE. Lanes that part from the others leave by BREAK. Constructs are opened as late as
   possible, and not at all for short branches and for loops that unroll, so values seldom need a
   lane variable. */
#include "shader/spirv/lowering.h"

enum {
    NOWHERE = 0,
    MAX_SELECTED_COST = 12, /* of a branch that is run for all lanes instead of being skipped */
    MAX_UNROLLED_TRIPS = 64,
    MAX_UNROLLED_COST = 1024,    /* of all trips together */
    MAX_UNROLLED_LENGTH = 16384, /* a longer program unrolls no more */
};

static uint32_t walk(rg_lowering *low, uint32_t label);

/* ---- Targets and lane constructs ---- */

static rg_value always(rg_lowering *low)
{
    return rg_bits(low->builder, UINT32_MAX);
}

static rg_spv_target *find_target(rg_lowering *low, uint32_t label)
{
    uint32_t target = rg_spv_lookup(low, label)->target;
    return target ? &low->targets[target - 1] : NULL;
}

static bool is_target(rg_lowering *low, uint32_t label)
{
    return rg_spv_lookup(low, label)->target != 0;
}

static rg_spv_target *push_target(rg_lowering *low, uint32_t label, bool may_open)
{
    RG_SPV_REQUIRE(low, !is_target(low, label));
    if (low->target_count == RG_SPV_MAX_TARGETS)
        rg_spv_fail(low, RG_ERROR_LIMIT, "branches, loops and calls nest deeper than the limit of %d",
                    RG_MAX_NESTING);
    rg_spv_target *target = &low->targets[low->target_count++];
    *target = (rg_spv_target){.label = label, .may_open = may_open};
    rg_spv_lookup(low, label)->target = low->target_count;
    return target;
}

static uint32_t open_construct(rg_lowering *low, rg_op op, rg_value condition)
{
    rg_spv_flush(low);
    rg_opn(low->builder, op, 0, condition);
    low->depth++;
    return (uint32_t)low->trail.count;
}

static void close_construct(rg_lowering *low, uint32_t mark)
{
    rg_spv_flush(low);
    rg_op0(low->builder, RG_OP_END, 0);
    low->depth--;
    rg_spv_forget_since(low, mark);
}

static void open_target(rg_lowering *low, rg_spv_target *target, rg_op op, rg_value condition)
{
    target->mark = open_construct(low, op, condition);
    target->depth = low->depth;
    target->is_open = true;
}

/* Opens this function's targets, of the first `count`, that lie inside its innermost open one. Those
   outside it were dealt with when that one opened. */
static void open_blocks(rg_lowering *low, uint32_t count)
{
    uint32_t first = low->target_count, function = rg_spv_lookup(low, low->function->id)->target - 1;
    while (first > function && !low->targets[first - 1].is_open)
        first--;
    for (uint32_t i = first; i < count; i++)
        if (low->targets[i].may_open)
            open_target(low, &low->targets[i], RG_OP_BLOCK, 0);
}

static void leave(rg_lowering *low, uint32_t label, rg_value condition)
{
    rg_spv_target *target = find_target(low, label);
    RG_SPV_REQUIRE(low, target && target->is_open);
    rg_spv_flush(low);
    rg_opn(low->builder, RG_OP_BREAK, low->depth - target->depth + 1, condition);
    target->is_reached = true;
}

static uint32_t pop_target(rg_lowering *low, uint32_t next)
{
    rg_spv_target *target = &low->targets[low->target_count - 1];
    if (target->is_open) {
        if (next != NOWHERE && next != target->label)
            leave(low, next, always(low));
        next = next == target->label || target->is_reached ? target->label : NOWHERE;
        close_construct(low, target->mark);
    }
    rg_spv_lookup(low, target->label)->target = 0;
    low->target_count--;
    return next;
}

/* ---- Straight code ---- */

static void put(rg_lowering *low, rg_spv_variable *variable, rg_spv_value value)
{
    rg_spv_store(low, (rg_spv_pointer){.variable = variable, .type = variable->type}, value);
}

/* Moves a phi's or a function's result out of its variable. */
static void take(rg_lowering *low, rg_spv_instruction in, rg_spv_variable *variable)
{
    rg_spv_value result = rg_spv_result(low, in);
    RG_SPV_REQUIRE(low, variable && variable->type->size == result.type->size);
    for (uint32_t i = 0; i < result.type->size; i++)
        result.scalars[i] = rg_spv_read(low, &variable->cells[i]);
    rg_spv_forget_variable(low, variable);
}

static uint32_t take_edge(rg_lowering *low, const rg_spv_block *from, uint32_t label)
{
    const rg_spv_block *to = rg_spv_block_at(low, label);
    RG_SPV_REQUIRE(low, to->function == from->function);
    for (uint32_t at = to->start; to->has_phi && at < to->end;) {
        rg_spv_instruction in = rg_spv_instruction_at(low, at);
        at += in.count;
        for (uint32_t i = 3; in.op == SpvOpPhi && i + 1 < in.count; i += 2)
            if (in.words[i + 1] == from->label)
                put(low, rg_spv_id_in(low, in, 2)->phi, rg_spv_value_in(low, in, i));
    }
    return label;
}

static void pass_arguments(rg_lowering *low, rg_spv_instruction call, const rg_spv_function *callee)
{
    uint32_t argument = 4;
    for (uint32_t at = callee->parameters;;) {
        rg_spv_instruction in = rg_spv_instruction_at(low, at);
        at += in.count;
        if (in.op == SpvOpLabel)
            return;
        if (in.op != SpvOpFunctionParameter)
            continue;
        if (rg_spv_type_in(low, in, 1)->kind == RG_SPV_OTHER) {
            rg_spv_id_in(low, in, 2)->pointer = rg_spv_pointer_in(low, call, argument++);
        } else {
            rg_spv_value value = rg_spv_value_in(low, call, argument++);
            rg_spv_set_result(low, in, value.scalars, value.type->size);
        }
    }
}

/* False if no lane comes back. */
static bool run_function(rg_lowering *low, rg_spv_function *function)
{
    rg_spv_function *caller = low->function;
    uint32_t line = low->line;
    if (is_target(low, function->id))
        rg_spv_unsupported(low, "recursion");
    for (rg_spv_variable *local = function->locals; local; local = local->next)
        rg_spv_initialise(low, local, !caller);
    low->function = function;
    push_target(low, function->id, function->returns_early);
    uint32_t next = walk(low, function->first_block);
    for (rg_spv_variable *local = function->locals; local; local = local->next)
        rg_spv_forget_variable(low, local);
    next = pop_target(low, next);
    low->function = caller;
    if (caller)
        rg_spv_set_line(low, line);
    return next != NOWHERE;
}

static bool lower_call(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_function *callee = rg_spv_id_in(low, in, 3)->function;
    RG_SPV_REQUIRE(low, callee && callee->first_block);
    pass_arguments(low, in, callee);
    if (!run_function(low, callee))
        return false;
    take(low, in, callee->result);
    return true;
}

static void lower_computation(rg_lowering *low, rg_spv_instruction in)
{
    if (rg_spv_lower_memory(low, in) || rg_spv_lower_composite(low, in) || rg_spv_lower_operator(low, in) ||
        rg_spv_lower_product(low, in) || rg_spv_lower_texture(low, in))
        return;
    if (in.op >= SpvOpAtomicLoad && in.op <= SpvOpAtomicXor)
        rg_spv_unsupported(low, "atomic operations");
    if (in.op == SpvOpControlBarrier || in.op == SpvOpMemoryBarrier)
        rg_spv_unsupported(low, "barriers");
    if (in.op == SpvOpFConvert)
        rg_spv_unsupported(low, "double precision");
    rg_spv_unsupported(low, rg_spv_format(low, "SPIR-V operation %u", in.op));
}

/* False if no lane reaches the block's end. */
static bool run_instructions(rg_lowering *low, const rg_spv_block *block)
{
    for (uint32_t at = block->start; at < block->end;) {
        rg_spv_instruction in = rg_spv_instruction_at(low, at);
        at += in.count;
        switch (in.op) {
        case SpvOpLine: rg_spv_set_line(low, rg_spv_word(low, in, 2)); break;
        case SpvOpNop:
        case SpvOpNoLine:
        case SpvOpVariable: break;
        case SpvOpPhi: take(low, in, rg_spv_id_in(low, in, 2)->phi); break;
        case SpvOpExtInst: rg_spv_lower_built_in(low, in); break;
        case SpvOpFunctionCall:
            if (!lower_call(low, in))
                return false;
            break;
        default: lower_computation(low, in);
        }
        rg_spv_check_builder(low);
    }
    return true;
}

/* ---- Selections ---- */

/* An arm that does nothing but leave needs no IF. */
static bool lower_bare_exit(rg_lowering *low, const rg_spv_block *arm, uint32_t merge, rg_value condition)
{
    if (arm->has_work || arm->merge)
        return false;
    if (arm->last.op == SpvOpKill) {
        rg_op1(low->builder, RG_OP_DISCARD, condition);
        return true;
    }
    uint32_t label = arm->last.op == SpvOpBranch ? rg_spv_word(low, arm->last, 1) : arm->function->id;
    if (arm->last.op != SpvOpReturn && (arm->last.op != SpvOpBranch || label == merge ||
                                        !is_target(low, label) || rg_spv_block_at(low, label)->has_phi))
        return false;
    leave(low, label, condition);
    return true;
}

/* Whether any lane comes out at the merge. A case that falls through runs on into a copy of the next. */
static bool lower_arm(rg_lowering *low, const rg_spv_block *block, uint32_t label, rg_value condition)
{
    if (label == block->merge)
        return true;
    if (!is_target(low, label) && lower_bare_exit(low, rg_spv_block_at(low, label), block->merge, condition))
        return false;
    open_target(low, push_target(low, block->merge, false), RG_OP_IF, condition);
    return pop_target(low, walk(low, take_edge(low, block, label))) != NOWHERE;
}

static uint32_t speculate_arm(rg_lowering *low, const rg_spv_block *block, uint32_t label)
{
    uint32_t mark = (uint32_t)low->trail.count;
    low->speculating++;
    push_target(low, block->merge, false);
    RG_SPV_REQUIRE(low, pop_target(low, walk(low, take_edge(low, block, label))) == block->merge);
    low->speculating--;
    return rg_spv_set_aside(low, mark);
}

static uint32_t lower_if(rg_lowering *low, rg_spv_block *block, rg_value condition, uint32_t yes, uint32_t no)
{
    rg_spv_region region = rg_spv_survey(low, block);
    if (!region.needs_control && (region.cost <= MAX_SELECTED_COST || low->speculating)) {
        uint32_t first = speculate_arm(low, block, yes), second = speculate_arm(low, block, no);
        rg_spv_join(low, condition, first, second);
        return block->merge;
    }
    if (region.needs_blocks)
        open_blocks(low, low->target_count);
    if (yes == block->merge || no == block->merge)
        take_edge(low, block, block->merge);
    bool merges = lower_arm(low, block, yes, condition);
    merges |= lower_arm(low, block, no, rg_op1(low->builder, RG_OP_NOT, condition));
    return merges ? block->merge : NOWHERE;
}

/* The test of a loop: one side leaves it. */
static uint32_t lower_exit(rg_lowering *low, const rg_spv_block *block, rg_value condition, uint32_t yes,
                           uint32_t no)
{
    const rg_spv_target *if_yes = find_target(low, yes), *if_no = find_target(low, no);
    RG_SPV_REQUIRE(low, if_yes || if_no);
    bool leaves_if_yes = if_yes && (!if_no || if_yes < if_no);
    if (!(leaves_if_yes ? if_yes : if_no)->is_open)
        open_blocks(low, low->target_count);
    take_edge(low, block, leaves_if_yes ? yes : no);
    leave(low, leaves_if_yes ? yes : no,
          leaves_if_yes ? condition : rg_op1(low->builder, RG_OP_NOT, condition));
    return take_edge(low, block, leaves_if_yes ? no : yes);
}

static uint32_t lower_conditional(rg_lowering *low, rg_spv_block *block)
{
    rg_value condition = rg_spv_scalar_in(low, block->last, 1);
    uint32_t yes = rg_spv_word(low, block->last, 2), no = rg_spv_word(low, block->last, 3), known = 0;
    if (rg_builder_is_constant(low->builder, condition, &known))
        return take_edge(low, block, known ? yes : no);
    if (block->merge && !block->continues)
        return lower_if(low, block, condition, yes, no);
    return lower_exit(low, block, condition, yes, no);
}

/* The words of a switch are its selector, its default label, and pairs of a value and a label. Returns 0
   if a label before word `index` is the same. */
static rg_value case_condition(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    rg_builder *b = low->builder;
    rg_value selector = rg_spv_scalar_in(low, in, 1), any = 0;
    bool is_default = index == 2;
    rg_spv_spend(low, in.count);
    for (uint32_t i = 2; i < index; i += 2)
        if (in.words[i] == in.words[index])
            return 0;
    for (uint32_t i = 4; i < in.count; i += 2) {
        if ((in.words[i] == in.words[index]) == is_default)
            continue;
        rg_value equal = rg_with_bits(b, RG_OP_EQ, selector, in.words[i - 1]);
        any = any ? rg_op2(b, RG_OP_OR, any, equal) : equal;
    }
    return !is_default ? any : any ? rg_op1(b, RG_OP_NOT, any) : always(low);
}

static uint32_t lower_switch(rg_lowering *low, rg_spv_block *block)
{
    rg_spv_instruction in = block->last;
    uint32_t known = 0, label = rg_spv_word(low, in, 2);
    RG_SPV_REQUIRE(low, block->merge && !block->continues);
    if (rg_builder_is_constant(low->builder, rg_spv_scalar_in(low, in, 1), &known)) {
        for (uint32_t i = 4; i < in.count; i += 2)
            label = in.words[i - 1] == known ? in.words[i] : label;
        rg_spv_spend(low, in.count);
        push_target(low, block->merge, true);
        return pop_target(low, walk(low, take_edge(low, block, label)));
    }
    if (rg_spv_survey(low, block).needs_blocks)
        open_blocks(low, low->target_count);
    take_edge(low, block, block->merge);
    bool merges = false;
    for (uint32_t i = 2; i < in.count; i += 2) {
        rg_value condition = case_condition(low, in, i);
        merges |= condition && lower_arm(low, block, in.words[i], condition);
    }
    return merges ? block->merge : NOWHERE;
}

static uint32_t run_block(rg_lowering *low, rg_spv_block *block)
{
    rg_spv_instruction last = block->last;
    rg_spv_spend(low, 1);
    if (!run_instructions(low, block))
        return NOWHERE;
    switch (last.op) {
    case SpvOpBranch: return take_edge(low, block, rg_spv_word(low, last, 1));
    case SpvOpBranchConditional: return lower_conditional(low, block);
    case SpvOpSwitch: return lower_switch(low, block);
    case SpvOpReturnValue:
        put(low, block->function->result, rg_spv_value_in(low, last, 1));
        return block->function->id;
    case SpvOpReturn: return block->function->id;
    case SpvOpKill: rg_op1(low->builder, RG_OP_DISCARD, always(low)); return NOWHERE;
    default: return NOWHERE;
    }
}

/* ---- Loops ---- */

static uint32_t run_trip(rg_lowering *low, rg_spv_block *header)
{
    push_target(low, header->label, false);
    push_target(low, header->continues, true);
    uint32_t next = pop_target(low, walk(low, run_block(low, header)));
    return pop_target(low, next == header->continues ? walk(low, next) : next);
}

/* How often a `for` loop would run its test if its body left the counter alone, or 0 if that is not
   known or too often. It is only a guess, since unrolling is right whatever the number. */
static uint32_t count_tests(rg_lowering *low, const rg_spv_block *header)
{
    if (header->last.op != SpvOpBranch || header->has_work)
        return 0;
    const rg_spv_block *test = rg_spv_block_at(low, rg_spv_word(low, header->last, 1));
    const rg_spv_block *step = rg_spv_block_at(low, header->continues);
    if (test->last.op != SpvOpBranchConditional || rg_spv_word(low, test->last, 3) != header->merge ||
        step->last.op != SpvOpBranch || test->has_call || step->has_call)
        return 0;
    uint32_t mark = (uint32_t)low->trail.count, tests = 0, goes_on = 1;
    low->speculating++;
    while (goes_on && tests++ <= MAX_UNROLLED_TRIPS) {
        run_instructions(low, test);
        if (!rg_builder_is_constant(low->builder, rg_spv_scalar_in(low, test->last, 1), &goes_on))
            break;
        run_instructions(low, step);
    }
    low->speculating--;
    rg_spv_undo(low, mark);
    return goes_on ? 0 : tests;
}

static void emit_loop(rg_lowering *low, rg_spv_block *header, rg_spv_target *exit)
{
    bool ends_at_exit = !exit->is_open;
    if (rg_spv_survey(low, header).needs_blocks)
        open_blocks(low, low->target_count - 1);
    rg_spv_flush(low);
    rg_spv_forget_written(low, header);
    rg_spv_set_line(low, header->line);
    uint32_t mark = 0;
    if (ends_at_exit)
        open_target(low, exit, RG_OP_LOOP, 0);
    else
        mark = open_construct(low, RG_OP_LOOP, 0);
    uint32_t next = run_trip(low, header);
    if (next != NOWHERE && next != header->label)
        leave(low, next, always(low));
    rg_spv_set_line(low, header->line);
    if (!ends_at_exit)
        close_construct(low, mark);
}

static uint32_t lower_loop(rg_lowering *low, rg_spv_block *header)
{
    uint32_t tests = count_tests(low, header), next = header->label;
    if (tests && ((tests - 1) * rg_spv_survey(low, header).cost > MAX_UNROLLED_COST ||
                  rg_builder_instruction_count(low->builder) > MAX_UNROLLED_LENGTH))
        tests = 0;
    rg_spv_target *exit = push_target(low, header->merge, true);
    for (; tests > 0 && next == header->label; tests--)
        next = run_trip(low, header);
    if (next != header->label)
        return pop_target(low, next);
    emit_loop(low, header, exit);
    return pop_target(low, NOWHERE);
}

static uint32_t walk(rg_lowering *low, uint32_t label)
{
    while (label != NOWHERE && !is_target(low, label)) {
        rg_spv_block *block = rg_spv_block_at(low, label);
        label = block->continues ? lower_loop(low, block) : run_block(low, block);
    }
    return label;
}

void rg_spv_run_entry(rg_lowering *low)
{
    rg_spv_function *entry = rg_spv_lookup(low, low->entry)->function;
    RG_SPV_REQUIRE(low, entry && entry->first_block);
    run_function(low, entry);
}
