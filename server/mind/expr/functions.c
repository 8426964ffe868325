// The pure functions and operators that need no instruction of their own. A point that is none
// stays none through all of them, and measures as 0.
#include "mind/expr.h"

#include "mind/expr/term.h"

#define FUNCTION(name, member, ...) \
    static Cell name(Mind *mind, const Cell *args) { \
        (void)mind; \
        return cell_##member(__VA_ARGS__); \
    }
#define NUMBER(index) (args[index].number)
#define POINT(index) (args[index].point)

static Vec3 or_zero(Vec3 point) {
    return point_is_set(point) ? point : (Vec3){0, 0, 0};
}

static Vec3 finite_point(Vec3 point) {
    return (Vec3){value_finite(point.x), value_finite(point.y), value_finite(point.z)};
}

// `result`, unless it was made from a point that is none.
static Vec3 made_from(Vec3 a, Vec3 b, Vec3 result) {
    return point_is_set(a) && point_is_set(b) ? finite_point(result) : point_none();
}

static Vec3 scaled(Vec3 point, float by) {
    return made_from(point, point, vec3_scale(point, by));
}

static Vec3 unit_of(Vec3 point) {
    float length = vec3_length(point);
    return scaled(point, length > 1e-6f ? 1 / length : 0);
}

static Vec3 rotated(Vec3 point, float degrees) {
    Vec2 turn = vec2_heading(maths_wrap(degrees));
    return made_from(
        point, point,
        (Vec3){point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x, point.z});
}

// Takes the sign of the divisor, so that angles and indices wrap as people expect.
static float modulo(float a, float b) {
    float rest = b != 0 ? fmodf(a, b) : 0;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static uint32_t bits(float number) {
    return (uint32_t)maths_floor(number);
}

static float from_bits(uint32_t pattern) {
    return (float)(int32_t)pattern;
}

// Where x lies from `from` to `to`, as a share; either may be the larger.
static float share(const Cell *args) {
    return maths_clamp(value_finite((NUMBER(0) - NUMBER(1)) / (NUMBER(2) - NUMBER(1))), 0, 1);
}

static float squared(float x) {
    return x * x;
}

// How many widths x lies from a middle.
static float widths(const Cell *args) {
    return value_finite((NUMBER(0) - NUMBER(1)) / NUMBER(2));
}

FUNCTION(least, number, maths_min(NUMBER(0), NUMBER(1)))
FUNCTION(most, number, maths_max(NUMBER(0), NUMBER(1)))
FUNCTION(absolute, number, fabsf(NUMBER(0)))
FUNCTION(clamped, number, maths_clamp(NUMBER(0), NUMBER(1), NUMBER(2)))
FUNCTION(round_down, number, floorf(NUMBER(0)))
FUNCTION(round_up, number, ceilf(NUMBER(0)))
FUNCTION(round_near, number, floorf(NUMBER(0) + 0.5f))
FUNCTION(root, number, sqrtf(maths_max(NUMBER(0), 0)))
FUNCTION(power, number, maths_pow(NUMBER(0), NUMBER(1)))
FUNCTION(sine, number, maths_sin(maths_wrap(NUMBER(0))))
FUNCTION(cosine, number, maths_cos(maths_wrap(NUMBER(0))))
FUNCTION(blend, number, NUMBER(0) + (NUMBER(1) - NUMBER(0)) * NUMBER(2))
FUNCTION(exponential, number, value_finite(maths_exp(NUMBER(0))))
FUNCTION(logarithm, number, maths_log(NUMBER(0)))
FUNCTION(ramp, number, share(args))
FUNCTION(smoothstep, number, squared(share(args)) * (3 - 2 * share(args)))
FUNCTION(logistic, number, 1 / (1 + maths_exp(-widths(args))))
FUNCTION(bell, number, maths_exp(-squared(widths(args))))
FUNCTION(turn, number, maths_turn(NUMBER(0), NUMBER(1)))
FUNCTION(point_x, number, or_zero(POINT(0)).x)
FUNCTION(point_y, number, or_zero(POINT(0)).y)
FUNCTION(point_z, number, or_zero(POINT(0)).z)
FUNCTION(point_length, number, vec3_length(or_zero(POINT(0))))
FUNCTION(point_angle, number, vec2_angle(vec3_flat(or_zero(POINT(0)))))
FUNCTION(point_dot, number, vec3_dot(or_zero(POINT(0)), or_zero(POINT(1))))
FUNCTION(point_unit, point, unit_of(POINT(0)))
FUNCTION(point_rotate, point, rotated(POINT(0), NUMBER(1)))
FUNCTION(point_heading, point, rotated((Vec3){1, 0, 0}, NUMBER(0)))
FUNCTION(point_blend, point,
         made_from(POINT(0), POINT(1),
                   vec3_add(POINT(0), vec3_scale(vec3_sub(POINT(1), POINT(0)), NUMBER(2)))))

FUNCTION(point_make, point, finite_point((Vec3){NUMBER(0), NUMBER(1), NUMBER(2)}))
FUNCTION(point_add, point, made_from(POINT(0), POINT(1), vec3_add(POINT(0), POINT(1))))
FUNCTION(point_subtract, point, made_from(POINT(0), POINT(1), vec3_sub(POINT(0), POINT(1))))
FUNCTION(point_negate, point, scaled(POINT(0), -1))
FUNCTION(point_times, point, scaled(POINT(0), NUMBER(1)))
FUNCTION(times_point, point, scaled(POINT(1), NUMBER(0)))
FUNCTION(point_divide, point, scaled(POINT(0), 1 / NUMBER(1)))
FUNCTION(rest, number, modulo(NUMBER(0), NUMBER(1)))
FUNCTION(bits_and, number, from_bits(bits(NUMBER(0)) & bits(NUMBER(1))))
FUNCTION(bits_or, number, from_bits(bits(NUMBER(0)) | bits(NUMBER(1))))
FUNCTION(bits_xor, number, from_bits(bits(NUMBER(0)) ^ bits(NUMBER(1))))
FUNCTION(bits_not, number, from_bits(~bits(NUMBER(0))))
FUNCTION(truth_number, number, args[0].truth ? 1 : 0)

#define N VALUE_NUMBER
#define P VALUE_POINT

const QueryDef expr_functions[] = {
    {"min", N, {N, N}, least, "The smaller of two numbers.", "a, b"},
    {"max", N, {N, N}, most, "The larger of two numbers.", "a, b"},
    {"abs", N, {N}, absolute, "A number without its sign.", "x"},
    {"clamp", N, {N, N, N}, clamped, "The nearest number within the limits.", "x, low, high"},
    {"floor", N, {N}, round_down, "A number rounded down.", "x"},
    {"ceil", N, {N}, round_up, "A number rounded up.", "x"},
    {"round", N, {N}, round_near, "The nearest whole number; a half goes up.", "x"},
    {"sqrt", N, {N}, root, "The square root; 0 for a negative number.", "x"},
    {"pow", N, {N, N}, power, "A positive base to a power.", "base, exponent"},
    {"exp", N, {N}, exponential, "e to a power.", "x"},
    {"log", N, {N}, logarithm, "The natural logarithm; 0 for a number that is not positive.", "x"},
    {"sin", N, {N}, sine, "The sine.", "degrees"},
    {"cos", N, {N}, cosine, "The cosine.", "degrees"},
    {"lerp", N, {N, N, N}, blend, "`a` at 0, `b` at 1, and in proportion elsewhere.", "a, b, t"},
    {"lerp",
     P,
     {P, P, N},
     point_blend,
     "The point `a` at 0, `b` at 1, and in proportion elsewhere.",
     "a, b, t"},
    {"ramp",
     N,
     {N, N, N},
     ramp,
     "0 up to `from`, rising to 1 at `to`: a degree of truth.",
     "x, from, to",
     .range = {0, 1}},
    {"smoothstep",
     N,
     {N, N, N},
     smoothstep,
     "A response curve: `ramp`, eased at both ends.",
     "x, from, to"},
    {"logistic",
     N,
     {N, N, N},
     logistic,
     "A response curve: 0.5 at `middle`, 0.73 one `width` beyond, and never quite 0 or 1.",
     "x, middle, width"},
    {"bell",
     N,
     {N, N, N},
     bell,
     "A response curve: 1 at `middle`, and 0.37 one `width` to either side.",
     "x, middle, width"},
    {"turn",
     N,
     {N, N},
     turn,
     "The shortest turn between two angles, from -180 to 180.",
     "from, to",
     .range = {-180, 180}},
    {"x", N, {P}, point_x, "The first coordinate.", "point"},
    {"y", N, {P}, point_y, "The second coordinate.", "point"},
    {"z", N, {P}, point_z, "The height.", "point"},
    {"length", N, {P}, point_length, "How long an offset is.", "offset"},
    {"angle", N, {P}, point_angle, "Which way an offset points, from 0 to 360.", "offset"},
    {"dot", N, {P, P}, point_dot, "The dot product.", "a, b"},
    {"unit", P, {P}, point_unit, "An offset made one metre long.", "offset"},
    {"rotate", P, {P, N}, point_rotate, "An offset turned from +x toward +y.", "offset, degrees"},
    {"heading", P, {N}, point_heading, "The offset of one metre in a direction.", "degrees"},
    {0},
};

const QueryDef term_operators[] = {
    {"[]", P, {N, N, N}, point_make},
    {"+", P, {P, P}, point_add},
    {"-", P, {P, P}, point_subtract},
    {"-", P, {P}, point_negate},
    {"*", P, {P, N}, point_times},
    {"*", P, {N, P}, times_point},
    {"/", P, {P, N}, point_divide},
    {"%", N, {N, N}, rest},
    {"&", N, {N, N}, bits_and},
    {"|", N, {N, N}, bits_or},
    {"^", N, {N, N}, bits_xor},
    {"~", N, {N}, bits_not},
    {"(number)", N, {VALUE_BOOL}, truth_number},
    {0},
};
