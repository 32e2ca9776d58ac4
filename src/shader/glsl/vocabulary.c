/* The words that each version adds. glslc is given a later version than the user's, so a word that the user's
   version lacks is hidden from it.

   From 130 on, only the words that a shader declares are hidden. It may call on later ones, as far as glslc
   knows them in the version that it is given. */
#include "shader/glsl/translation.h"

typedef struct {
    uint16_t desktop, es; /* the versions that brought them, or 0 */
    const char *extensions, *words;
} addition;

#define GPU_SHADER5 "GL_ARB_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5"

/* Keywords, reserved words and built-in variables. */
static const addition KEYWORDS[] = {
    {110, 300, NULL, "gl_FragDepth"},
    {120, 100, NULL, "invariant"},
    {120, 300, NULL, "centroid mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4"},
    {130, 300, NULL,
     "case flat smooth noperspective uint uvec2 uvec3 uvec4 common partition active filter superp "
     "sampler2DArrayShadow sampler1DArrayShadow samplerCubeShadow isampler1D isampler2D isampler3D "
     "isamplerCube "
     "isampler1DArray isampler2DArray usampler1D usampler2D usampler3D usamplerCube usampler1DArray "
     "usampler2DArray samplerBuffer gl_VertexID gl_ClipDistance gl_MaxClipDistances"},
    {130, 300, "GL_EXT_texture_array", "sampler1DArray sampler2DArray"},
    {130, 300, NULL,
     "image1D image2D image3D imageCube iimage1D iimage2D iimage3D iimageCube uimage1D uimage2D uimage3D "
     "uimageCube image1DArray image2DArray iimage1DArray iimage2DArray uimage1DArray uimage2DArray "
     "imageBuffer iimageBuffer uimageBuffer"},
    {140, 300,
     "GL_ARB_explicit_attrib_location GL_ARB_explicit_uniform_location GL_ARB_fragment_coord_conventions "
     "GL_ARB_uniform_buffer_object GL_ARB_separate_shader_objects GL_ARB_conservative_depth "
     "GL_ARB_shading_language_420pack",
     "layout"},
    {140, 300, NULL, "isampler2DRect usampler2DRect isamplerBuffer usamplerBuffer"},
    {140, 300, "GL_ARB_draw_instanced", "gl_InstanceID"},
    {150, 300, NULL,
     "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray "
     "gl_PrimitiveID"},
    {400, 300, NULL,
     "patch subroutine dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 "
     "dmat4x4"},
    {400, 300, GPU_SHADER5, "sample"},
    {400, 310, GPU_SHADER5, "precise"},
    {400, 310, NULL, "samplerCubeArray samplerCubeArrayShadow isamplerCubeArray usamplerCubeArray"},
    {420, 300, NULL, "coherent restrict readonly writeonly resource atomic_uint"},
    {420, 310, NULL,
     "image2DRect iimage2DRect uimage2DRect imageCubeArray iimageCubeArray uimageCubeArray image2DMS "
     "iimage2DMS uimage2DMS image2DMSArray iimage2DMSArray uimage2DMSArray"},
    {430, 310, NULL, "buffer shared"},
    {0, 0, NULL, /* glslc reserves these without being asked for their extensions */
     "devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent shadercallcoherent nonprivate "
     "pervertexNV pervertexEXT"},
};

static const addition FUNCTIONS[] = {
    {110, 300, "GL_OES_standard_derivatives", "dFdx dFdy fwidth"},
    {120, 300, NULL, "transpose outerProduct"},
    {130, 300, NULL,
     "sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan isinf texture textureSize "
     "textureProj "
     "textureLod textureOffset texelFetch texelFetchOffset textureProjOffset textureLodOffset textureProjLod "
     "textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset"},
    {140, 300, NULL, "inverse"},
    {150, 300, NULL, "determinant"},
    {330, 300, "GL_ARB_shader_bit_encoding " GPU_SHADER5,
     "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat"},
    {400, 300, "GL_ARB_shading_language_packing " GPU_SHADER5, "packUnorm2x16 unpackUnorm2x16"},
    {400, 310, "GL_ARB_shading_language_packing " GPU_SHADER5,
     "packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8"},
    {400, 310, "GL_ARB_texture_gather " GPU_SHADER5, "textureGather textureGatherOffset"},
    {400, 310, "GL_MESA_shader_integer_functions " GPU_SHADER5,
     "frexp ldexp uaddCarry usubBorrow umulExtended imulExtended bitfieldExtract bitfieldInsert "
     "bitfieldReverse bitCount findLSB findMSB"},
    {400, 320, GPU_SHADER5,
     "fma textureGatherOffsets interpolateAtCentroid interpolateAtSample interpolateAtOffset"},
    {400, 0, NULL, "textureQueryLod packDouble2x32 unpackDouble2x32"},
    {420, 300, "GL_ARB_shading_language_packing",
     "packSnorm2x16 unpackSnorm2x16 packHalf2x16 unpackHalf2x16"},
    {420, 310, NULL,
     "atomicCounter atomicCounterIncrement atomicCounterDecrement imageLoad imageStore imageAtomicAdd "
     "imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicExchange "
     "imageAtomicCompSwap memoryBarrier"},
    {430, 310, NULL,
     "imageSize atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange atomicCompSwap "
     "memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage"},
    {430, 0, "GL_ARB_texture_query_levels", "textureQueryLevels"},
    {450, 0, "GL_ARB_derivative_control", "dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse"},
    {450, 0, NULL, "textureSamples imageSamples min3 max3 mid3"},
};

/* Of extensions. In ES, glslc keeps these names from a shader that has not asked for them. */
static const char UNASKED_FUNCTIONS[] =
    "absoluteDifference addSaturate subtractSaturate average averageRounded countLeadingZeros "
    "countTrailingZeros multiply32x16 atomicLoad atomicStore imageAtomicLoad imageAtomicStore controlBarrier "
    "pack16 pack32 pack64 unpack8 unpack16 unpack32 packFloat2x16 packInt2x16 packInt2x32 packInt4x16 "
    "packUint2x16 packUint2x32 packUint4x16 unpackFloat2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 "
    "unpackUint2x16 unpackUint2x32 unpackUint4x16 doubleBitsToInt64 doubleBitsToUint64 int64BitsToDouble "
    "uint64BitsToDouble float16BitsToInt16 float16BitsToUint16 int16BitsToFloat16 uint16BitsToFloat16 "
    "halfBitsToInt16 halfBitsToUint16 int16BitsToHalf uint16BitsToHalf";

/* Keywords of later versions that the old dialects keep for them. */
static const addition RESERVED[] = {
    {110, 100, NULL, "switch default double dvec2 dvec3 dvec4 volatile packed"},
    {0, 100, NULL, "flat superp"},
};

/* Those of 110 that may also name a variable there, beside the function. */
static const char FUNCTIONS_OF_110[] =
    "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor ceil "
    "fract mod min max clamp mix step smoothstep length distance dot cross normalize faceforward reflect "
    "refract matrixCompMult lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all not "
    "dFdx dFdy fwidth";

static bool is_declared(const rg_word *word)
{
    return word->here.is_variable || word->here.is_function || word->here.is_struct;
}

static void hide(rg_translation *t, rg_word *word)
{
    if (word->here.is_used || is_declared(word))
        word->here.as_call = word->here.as_name = rg_glsl_hidden(t, word);
}

static bool has(const rg_dialect *dialect, const addition *added)
{
    return rg_dialect_has(dialect, added->desktop, added->es, added->extensions);
}

static void hide_added(rg_translation *t, const rg_object *object, rg_word *word, const addition *added)
{
    hide(t, word);
    if (!word->here.is_used || is_declared(word) || t->source->hint)
        return;
    const rg_token *use = object->tokens.items;
    while (use->word != word)
        use++;
    uint32_t since = object->dialect.is_es ? added->es : added->desktop;
    const char *hint = rg_glsl_format(t, "#version %u has no '%s'", object->dialect.version, word->text);
    if (since)
        hint = rg_glsl_format(t, "%s, which came with %u%s", hint, since, object->dialect.is_es ? " es" : "");
    if (added->extensions && !strchr(added->extensions, ' '))
        hint = rg_glsl_format(t, "%s and with %s", hint, added->extensions);
    t->source->hint = rg_glsl_keep(t, strdup(hint));
    t->source->hint_line =
        (rg_source_line){.file = t->lines.items[use->line].file, .line = t->lines.items[use->line].line};
}

static void hide_declared(rg_translation *t, const char *list)
{
    for (rg_word *word; (word = rg_glsl_next_listed(t, &list));)
        if (is_declared(word))
            hide(t, word);
}

/* An extension may have been disabled again, so a shader that declares one of its words keeps that name. */
static void hide_keywords(rg_translation *t, const rg_object *object)
{
    const rg_dialect *dialect = &object->dialect;
    for (const addition *added = KEYWORDS; added < KEYWORDS + sizeof KEYWORDS / sizeof *KEYWORDS; added++) {
        if (!rg_dialect_has(dialect, added->desktop, added->es, NULL))
            hide_declared(t, added->words);
        const char *list = has(dialect, added) || !rg_dialect_is_old(dialect) ? "" : added->words;
        for (rg_word *word; (word = rg_glsl_next_listed(t, &list));)
            hide_added(t, object, word, added);
    }
    if (!rg_dialect_has(dialect, 130, 100, NULL)) /* shaders from WebGL have these, and no #version */
        hide_declared(t, "precision lowp mediump highp");
}

/* Desktop GLSL lets a shader's own functions stand beside the built-in ones, so they can keep their names.
   Shadertoy's older shaders were written in 100, and define what that lacks. */
static void hide_functions(rg_translation *t, const rg_object *object)
{
    const rg_dialect *dialect = &object->dialect;
    bool is_from_site = object->is_shadertoy && rg_dialect_stays_es(dialect);
    for (const addition *added = FUNCTIONS; added < FUNCTIONS + sizeof FUNCTIONS / sizeof *FUNCTIONS;
         added++) {
        const char *list = has(dialect, added) && !is_from_site ? "" : added->words;
        for (rg_word *word; (word = rg_glsl_next_listed(t, &list));) {
            if (rg_dialect_is_old(dialect) || word->here.is_struct ||
                (dialect->is_es && word->here.is_function))
                hide_added(t, object, word, added);
            else if (word->here.is_variable)
                word->here.as_name = rg_glsl_hidden(t, word);
        }
    }
}

/* In 110, functions and variables have names apart. */
static void part_functions_from_variables(rg_translation *t, const rg_object *object)
{
    for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        rg_word *word = token->word;
        if (!word->here.is_variable || word->here.as_call != word->here.as_name)
            continue;
        if (word->here.is_called && rg_token_among(token, FUNCTIONS_OF_110))
            word->here.as_name = rg_glsl_hidden(t, word);
        else if (word->here.is_function && !rg_token_is(token, "main"))
            word->here.as_call = rg_glsl_hidden(t, word->here.as_name ? word->here.as_name : word);
    }
}

/* An object that declares a built-in function means its own from there on. Other objects keep the built-in.
 */
static void hide_overrides(rg_translation *t, rg_object *object)
{
    for (const rg_declaration *declared = object->declarations; declared; declared = declared->next) {
        if ((declared->kind != RG_DECLARES_PROTOTYPE && declared->kind != RG_DECLARES_FUNCTION) ||
            !rg_token_among(declared->name, FUNCTIONS_OF_110))
            continue;
        const rg_word *word = declared->name->word;
        rg_word *own = rg_glsl_hidden(t, word);
        for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
            if (token >= declared->name && token->word == word && rg_token_is(token + 1, "("))
                token->word = own;
    }
}

static void refuse_reserved(rg_translation *t, const rg_object *object)
{
    for (const addition *added = RESERVED; added < RESERVED + sizeof RESERVED / sizeof *RESERVED; added++) {
        if (!has(&object->dialect, added))
            continue;
        for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
            if (rg_token_among(token, added->words) &&
                (!rg_token_is(token, "packed") || is_declared(token->word)))
                rg_glsl_fail(t, token->line, "'%s' is a reserved word in #version %u", token->word->text,
                             object->dialect.version);
    }
}

void rg_glsl_hide_newer_words(rg_translation *t, rg_object *object)
{
    if (rg_dialect_is_old(&object->dialect))
        refuse_reserved(t, object);
    hide_keywords(t, object);
    hide_functions(t, object);
    if (rg_dialect_stays_es(&object->dialect))
        hide_declared(t, UNASKED_FUNCTIONS);
    if (object->dialect.version == 110)
        part_functions_from_variables(t, object);
    if (t->stages[object->stage].has_several && rg_dialect_is_old(&object->dialect))
        hide_overrides(t, object);
}
