/* Giving each value of an optimised program a slot or a register, and writing out the steps. */
#include "raster/kernel.h"

#include "raster/bits.h"
#include "raster/optimise.h"
#include "raster/program_check.h"

#include <stdlib.h>

typedef struct {
    rg_operand place;
    rg_value last_use; /* the last node that needs it */
    rg_value end;      /* for a construct: its END */
    rg_value expiring; /* the first of the values that this node is the last to need */
    rg_value next_expiring;
    uint32_t first_step;   /* for a construct: the first step of its body */
    bool borrows_variable; /* a GET that can be read where the variable lies */
} value_plan;

typedef struct {
    uint32_t offset;     /* 0 until its family has registers */
    rg_value next_store; /* while scanning backwards */
} variable_plan;

typedef struct {
    rg_kernel *kernel;
    const rg_program_desc *program;
    rg_optimised optimised;
    bool tracing;
    value_plan *values; /* by value number */
    variable_plan *variables;
    uint32_t *free_registers;
    uint32_t free_count;
    uint32_t masks, depth;
} compiler;

static const rg_node *node_of(const compiler *self, rg_value value)
{
    return &self->optimised.nodes[value - 1];
}

static uint32_t new_registers(compiler *self, uint32_t count)
{
    uint32_t offset = self->kernel->memory_words;
    self->kernel->memory_words += count * RG_REGISTER_WORDS;
    return offset;
}

static rg_operand in_register(const compiler *self, uint32_t offset)
{
    return (rg_operand){offset, self->kernel->group_words};
}

static bool is_interpolated(rg_op op)
{
    return op == RG_OP_VARYING || op == RG_OP_VARYING_AFFINE;
}

static void assign_slots(compiler *self)
{
    rg_kernel *kernel = self->kernel;
    kernel->slot_count = 1;
    for (rg_value value = 1; value <= self->optimised.node_count; value++) {
        const rg_node *node = node_of(self, value);
        if (!node->live || !node->uniform)
            continue;
        rg_op op = node->instruction.op;
        self->values[value].place.offset = kernel->slot_count * kernel->group_words;
        kernel->slots[kernel->slot_count++] = (rg_slot){
            op == RG_OP_CONSTANT ? RG_SLOT_CONSTANT
                                 : (op == RG_OP_UNIFORM ? RG_SLOT_UNIFORM : RG_SLOT_COMPUTED),
            node->instruction.immediate,
        };
    }
    uint32_t slot_words = kernel->slot_count * kernel->group_words;
    kernel->memory_words = (slot_words + 2 * RG_REGISTER_GAP - 1) / RG_REGISTER_GAP * RG_REGISTER_GAP;
}

/* Lists the varyings that `op` reads. Their immediates become positions in that list. */
static void assign_varyings(compiler *self, rg_op op)
{
    rg_kernel *kernel = self->kernel;
    uint32_t position_after[RG_MAX_VARYINGS] = {0};
    for (rg_value value = 1; value <= self->optimised.node_count; value++) {
        const rg_node *node = node_of(self, value);
        if (!node->live || node->instruction.op != op)
            continue;
        uint32_t varying = node->instruction.immediate;
        if (!position_after[varying]) {
            kernel->varyings[kernel->varying_count++] = (uint8_t)varying;
            position_after[varying] = kernel->varying_count;
        }
        /* Until its step is written, a flat varying's place holds its position. */
        uint32_t position = position_after[varying] - 1;
        self->values[value].place = in_register(
            self, is_interpolated(op) ? kernel->first_register + position * RG_REGISTER_WORDS : position);
    }
}

static void assign_inputs(compiler *self)
{
    rg_kernel *kernel = self->kernel;
    kernel->first_register = kernel->memory_words;
    assign_varyings(self, RG_OP_VARYING);
    kernel->smooth_count = kernel->varying_count;
    assign_varyings(self, RG_OP_VARYING_AFFINE);
    kernel->affine_count = kernel->varying_count - kernel->smooth_count;
    new_registers(self, kernel->varying_count);
    assign_varyings(self, RG_OP_VARYING_FLAT);
}

/* A value that a loop uses but does not define must last until the loop ends. */
static rg_value needed_until(const compiler *self, rg_value value, rg_value user)
{
    if (node_of(self, user)->instruction.op == RG_OP_OUTPUT)
        return self->optimised.node_count + 1;
    rg_value until = user;
    for (rg_value around = node_of(self, user)->construct; around > value;
         around = node_of(self, around)->construct)
        if (node_of(self, around)->instruction.op == RG_OP_LOOP)
            until = self->values[around].end;
    return until;
}

/* Going backwards, each node meets its uses and its construct's END before it is itself reached. */
static void find_lifetimes(compiler *self)
{
    for (rg_value value = self->optimised.node_count; value > 0; value--) {
        const rg_node *node = node_of(self, value);
        const rg_instruction *instruction = &node->instruction;
        value_plan *plan = &self->values[value];
        if (!node->live)
            continue;
        plan->last_use = rg_umax(plan->last_use, value);
        for (uint32_t i = 0; i < rg_op_describe(instruction->op)->operand_count; i++) {
            value_plan *operand = &self->values[instruction->operands[i]];
            operand->last_use =
                rg_umax(operand->last_use, needed_until(self, instruction->operands[i], value));
        }
        if (instruction->op == RG_OP_END) {
            self->values[node->construct].end = value;
        } else if (rg_op_stores(instruction->op)) {
            self->variables[self->optimised.family[instruction->immediate]].next_store = value;
        } else if (instruction->op == RG_OP_GET && !self->tracing) {
            rg_value store = self->variables[self->optimised.family[instruction->immediate]].next_store;
            plan->borrows_variable = store == 0 || store > plan->last_use;
        }
    }
}

static rg_step *add_step(compiler *self, uint32_t op, uint32_t result)
{
    rg_step *step = &self->kernel->steps[self->kernel->step_count++];
    *step = (rg_step){.op = op, .result = result};
    return step;
}

static void add_zeroing(compiler *self, uint32_t offset)
{
    add_step(self, RG_STEP_COPY, offset);
}

/* Gives a family its registers at its first access, and zeroes them unless that access covers them. */
static void assign_variables(compiler *self, const rg_node *access)
{
    const uint32_t *family = self->optimised.family;
    uint32_t first = family[access->instruction.immediate], end = first + 1;
    if (self->variables[first].offset)
        return;
    while (end < self->program->variable_count && family[end] == first)
        end++;
    bool covered = access->instruction.op == RG_OP_SET && access->construct == 0 && end == first + 1;
    for (uint32_t variable = first; variable < end; variable++) {
        self->variables[variable].offset = new_registers(self, 1);
        if (!covered)
            add_zeroing(self, self->variables[variable].offset);
    }
}

/* Reserves the registers that last for the whole kernel, and writes the steps that initialise them. */
static void write_preamble(compiler *self)
{
    rg_kernel *kernel = self->kernel;
    uint32_t depth = 0, deepest = 0;
    for (rg_value value = 1; value <= self->optimised.node_count; value++) {
        const rg_node *node = node_of(self, value);
        rg_op op = node->instruction.op;
        if (!node->live)
            continue;
        depth += (uint32_t)rg_op_opens_construct(op) - (op == RG_OP_END);
        deepest = rg_umax(deepest, depth);
        if (rg_op_loads(op) || rg_op_stores(op))
            assign_variables(self, node);
        if (op == RG_OP_LOOP && !kernel->iterations) {
            kernel->iterations = new_registers(self, 1);
            add_zeroing(self, kernel->iterations);
        }
    }
    if (deepest) {
        self->masks = new_registers(self, deepest + 1);
        add_step(self, RG_STEP_ACTIVATE, self->masks);
    }
}

static void note_features(rg_kernel *kernel, const rg_instruction *instruction)
{
    rg_op op = instruction->op;
    kernel->has_derivatives |= op == RG_OP_DDX || op == RG_OP_DDY;
    kernel->discards |= op == RG_OP_DISCARD || op == RG_OP_TRIM;
    kernel->trims |= op == RG_OP_TRIM;
    if (op == RG_OP_TARGET_COLOR || op == RG_OP_TARGET_PLANE)
        kernel->planes_read |= UINT64_C(1) << instruction->immediate;
    kernel->indexes_uniforms |= op == RG_OP_UNIFORM_AT;
    if (op >= RG_OP_SAMPLE && op <= RG_OP_TEXTURE_HEIGHT)
        kernel->packed_textures |= 1u << instruction->immediate;
    if (op == RG_OP_SAMPLE || op == RG_OP_SAMPLE_LEVEL)
        kernel->filtered_textures |= 1u << instruction->immediate;
    if (op == RG_OP_SAMPLE)
        kernel->implicit_textures |= 1u << instruction->immediate;
}

static uint32_t current_mask(const compiler *self)
{
    return self->masks ? self->masks + self->depth * RG_REGISTER_WORDS : 0;
}

static rg_step step_of(const compiler *self, rg_value value)
{
    const rg_node *node = node_of(self, value);
    const rg_instruction *instruction = &node->instruction;
    rg_step step = {
        .op = instruction->op,
        .result = self->values[value].place.offset,
        .mask = self->depth ? current_mask(self) : 0,
        .immediate = instruction->immediate,
        .length = instruction->length,
        .floats = (uint32_t)node->computed_float << RG_MAX_OPERANDS,
        .source = instruction,
    };
    for (uint32_t i = 0; i < rg_op_describe(instruction->op)->operand_count; i++) {
        step.operands[i] = self->values[instruction->operands[i]].place;
        step.floats |= (uint32_t)node_of(self, instruction->operands[i])->computed_float << i;
    }
    return step;
}

static void release_registers(compiler *self, rg_value at)
{
    for (rg_value value = self->values[at].expiring; value; value = self->values[value].next_expiring)
        self->free_registers[self->free_count++] = self->values[value].place.offset;
    self->values[at].expiring = 0;
}

/* The register that was freed last is the likeliest to be in the cache, so it is taken first. */
static uint32_t take_register(compiler *self, rg_value value)
{
    value_plan *plan = &self->values[value];
    plan->place = in_register(self, self->free_count ? self->free_registers[--self->free_count]
                                                     : new_registers(self, 1));
    plan->next_expiring = self->values[plan->last_use].expiring;
    self->values[plan->last_use].expiring = value;
    return plan->place.offset;
}

static void write_value(compiler *self, rg_value value, rg_step step)
{
    value_plan *plan = &self->values[value];
    if (rg_op_loads(step.op))
        step.operands[1] = in_register(self, self->variables[step.immediate].offset);
    if (plan->borrows_variable) {
        plan->place = step.operands[1];
        return;
    }
    if (is_interpolated(step.op)) {
        if (self->tracing)
            *add_step(self, step.op, 0) = step;
        return;
    }
    if (step.op == RG_OP_VARYING_FLAT)
        step.immediate = plan->place.offset;
    /* A result may overwrite its operands, unless lanes read their neighbours. */
    if (rg_op_describe(step.op)->kind != RG_OP_QUAD)
        release_registers(self, value);
    step.result = take_register(self, value);
    *add_step(self, step.op, 0) = step;
}

/* How many constructs a lane must leave to be outside all loops. */
static uint32_t levels_of_loops(const compiler *self, rg_value value)
{
    uint32_t levels = 0, seen = 0;
    for (rg_value around = node_of(self, value)->construct; around;
         around = node_of(self, around)->construct) {
        seen++;
        if (node_of(self, around)->instruction.op == RG_OP_LOOP)
            levels = seen;
    }
    return levels;
}

static void close_construct(compiler *self, rg_value construct, rg_step step)
{
    rg_kernel *kernel = self->kernel;
    uint32_t first = self->values[construct].first_step;
    if (node_of(self, construct)->instruction.op == RG_OP_LOOP) {
        step.op = RG_STEP_REPEAT;
        step.jump = first;
        step.source = &node_of(self, construct)->instruction;
        *add_step(self, step.op, 0) = step;
    }
    /* The opening step and the body's own BREAKs skip to here; inner constructs are stepped over. */
    kernel->steps[first - 1].jump = kernel->step_count;
    for (uint32_t at = first; at < kernel->step_count;) {
        rg_step *inner = &kernel->steps[at];
        if (inner->op == RG_OP_BREAK)
            inner->jump = kernel->step_count;
        at = rg_op_opens_construct(inner->op) ? inner->jump : at + 1;
    }
    self->depth--;
}

static void write_effect(compiler *self, rg_value value, rg_step step)
{
    rg_kernel *kernel = self->kernel;
    step.result = current_mask(self);
    switch (step.op) {
    case RG_OP_OUTPUT:
        kernel->outputs[step.immediate] = step.operands[0];
        kernel->has_output[step.immediate] = true;
        return;
    case RG_OP_END: close_construct(self, node_of(self, value)->construct, step); return;
    case RG_OP_SET:
    case RG_OP_SET_AT: step.result = self->variables[step.immediate].offset; break;
    case RG_OP_DISCARD:
    case RG_OP_TRIM:
        step.immediate = levels_of_loops(self, value);
        step.length = self->depth;
        break;
    case RG_OP_BREAK: break;
    default:
        self->depth++;
        step.result = current_mask(self);
        self->values[value].first_step = kernel->step_count + 1;
    }
    *add_step(self, step.op, 0) = step;
}

static void write_steps(compiler *self)
{
    rg_kernel *kernel = self->kernel;
    for (rg_value value = 1; value <= self->optimised.node_count; value++) {
        const rg_node *node = node_of(self, value);
        if (!node->live)
            continue;
        rg_op op = node->instruction.op;
        note_features(kernel, &node->instruction);
        if (rg_op_describe(op)->kind == RG_OP_EFFECT)
            write_effect(self, value, step_of(self, value));
        else if (!node->uniform)
            write_value(self, value, step_of(self, value));
        else if (op != RG_OP_CONSTANT && op != RG_OP_UNIFORM)
            kernel->prologue[kernel->prologue_count++] = step_of(self, value);
        release_registers(self, value);
    }
}

/* Long batches spread the cost of each step, as long as the registers stay in the first cache. Loops get
   short ones, because every lane waits for the slowest. */
static uint32_t choose_batch_lanes(const rg_kernel *kernel, uint32_t lanes)
{
    enum { CACHED_REGISTERS = 12, LOOP_VECTORS = 32, FEWEST_LANES = 64 };
    uint32_t registers = (kernel->memory_words - kernel->first_register) / RG_REGISTER_WORDS;
    uint32_t most = registers <= CACHED_REGISTERS ? RG_BATCH : RG_BATCH / 2;
    return kernel->iterations ? rg_umin(most, rg_umax(lanes * LOOP_VECTORS, FEWEST_LANES)) : most;
}

static bool allocate(compiler *self)
{
    rg_kernel *kernel = self->kernel;
    size_t nodes = self->optimised.node_count, variables = self->program->variable_count;
    kernel->slots = calloc(nodes + 1, sizeof *kernel->slots);
    kernel->prologue = calloc(nodes, sizeof *kernel->prologue);
    kernel->steps = calloc(nodes + variables + 2, sizeof *kernel->steps);
    self->values = calloc(nodes + 2, sizeof *self->values);
    self->variables = calloc(variables + 1, sizeof *self->variables);
    self->free_registers = calloc(nodes, sizeof *self->free_registers);
    return kernel->slots && kernel->prologue && kernel->steps && self->values && self->variables &&
           self->free_registers;
}

rg_kernel *rg_kernel_compile(const rg_program_desc *program, uint32_t lanes, bool tracing)
{
    rg_kernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel)
        return NULL;
    kernel->name = program->name;
    kernel->inputs = program->inputs;
    kernel->input_count = program->input_count;
    kernel->group_words = lanes * RG_GROUP_VECTORS;

    compiler self = {.kernel = kernel, .program = program, .tracing = tracing};
    bool ok = rg_optimise(program, tracing, &self.optimised) && allocate(&self);
    kernel->program = self.optimised;
    if (ok) {
        assign_slots(&self);
        assign_inputs(&self);
        for (uint32_t i = 0; i < self.optimised.node_count; i++)
            self.optimised.nodes[i].place = self.values[i + 1].place.offset;
        find_lifetimes(&self);
        write_preamble(&self);
        write_steps(&self);
        kernel->batch_lanes = choose_batch_lanes(kernel, lanes);
    }
    free(self.values);
    free(self.variables);
    free(self.free_registers);
    if (ok)
        return kernel;
    rg_kernel_destroy(kernel);
    return NULL;
}

void rg_kernel_destroy(rg_kernel *kernel)
{
    if (!kernel)
        return;
    free(kernel->slots);
    free(kernel->prologue);
    free(kernel->steps);
    free(kernel->program.nodes);
    free(kernel->program.family);
    free(kernel);
}
