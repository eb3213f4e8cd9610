/* Every value stays within INT32_MAX of zero. */
static inline int32_t $_add(int32_t a, int32_t b)
{
    if (b < 0)
        return a < -INT32_MAX - b ? -INT32_MAX : a + b;
    return a > INT32_MAX - b ? INT32_MAX : a + b;
}

/* x * 2^by, rounded or saturated. */
static inline int32_t $_shift(int32_t x, int by)
{
    if (by < -31)
        return 0;
    if (by < 0) {
        x >>= -by - 1;
        return (x >> 1) + (x & 1);
    }
    for (; by > 0; by--)
        x = $_add(x, x);
    return x;
}

/* x * multiplier * 2^(by - 15), in halves, so that no product needs 64 bits. */
static inline int32_t $_times(int32_t x, int16_t multiplier, int by)
{
    if (by > 0)
        x = $_shift(x, by);
    x = (x >> 16) * multiplier * 2 + (((x & 0xffff) * multiplier + 0x4000) >> 15);
    return by < 0 ? $_shift(x, by) : x;
}

/* A curve has 64 straight pieces up to 2, and 32 for each doubling from there. */
static inline int32_t $_curve(const uint16_t *heights, int last, int32_t x)
{
    int at = 0;
    for (; x >= 2 * @_ONE; x >>= 1)
        at += 32;
    const uint16_t place = (uint16_t)(x >> 1);
    at += (int)(place >> 10);
    if (at >= last)
        return @_READ(word, heights + last);
    const int32_t low = @_READ(word, heights + at);
    const int16_t rise = (int16_t)(@_READ(word, heights + at + 1) - low);
    return low + (((int32_t)rise * (uint16_t)(place << 6) + 0x8000) >> 16);
}

/* Of an angle in 65,536ths of a turn, with 15 bits of fraction. */
static inline int32_t $_cos(uint16_t angle)
{
    const int32_t half = angle & 0x7fff;
    const int32_t height = $_curve($_cosine, 64, 8 * (half > 0x4000 ? 0x8000 - half : half));
    return angle >= 0x4000 && angle < 0xc000 ? -height : height;
}

/* 2^x up to 1, with 30 bits of fraction. */
static inline int32_t $_power(int32_t x)
{
    const int32_t depth = x < 0 ? -x : 0;
    return $_shift($_curve($_halving, 64, 2 * (depth & 0xffff)) << 15, -(int)(depth >> 16));
}

/* The place of x among the codes, which ascend, or -1. */
static inline int32_t $_find(const int32_t *codes, int32_t count, int32_t x)
{
    for (int32_t low = 0, high = count; low < high;) {
        const int32_t at = low + ((high - low) >> 1), code = (int32_t)@_READ(dword, codes + 2 * at);
        if (code == x)
            return (int32_t)@_READ(dword, codes + 2 * at + 1);
        if (code < x)
            low = at + 1;
        else
            high = at;
    }
    return -1;
}

static inline void $_indicators(int32_t at, int32_t first, int count, int32_t *to)
{
    for (int i = 0; i < count; i++)
        to[i] = at < 0 ? @_GAP : at == first + i ? @_ONE : 0;
}

static inline int32_t $_cycle(int32_t x, int32_t period, int16_t multiplier, int by, int32_t phase)
{
    return x == @_GAP ? x : $_cos((uint16_t)($_times(x % period, multiplier, by) - phase));
}

static inline void $_rescale(const int32_t *from, int count, const int32_t *row, int32_t *to)
{
    for (int i = 0; i < count; i++, row += 5) {
        if (from[i] == @_GAP) {
            to[i] = (int32_t)@_READ(dword, row + 4);
        } else {
            const int32_t x = $_times($_add(from[i], -(int32_t)@_READ(dword, row)),
                (int16_t)@_READ(dword, row + 1), (int)@_READ(dword, row + 2));
            to[i] = $_add(x, (int32_t)@_READ(dword, row + 3));
        }
    }
}

/* Makes three sums of waves from each value in `places`. An angle sheds its whole turns by wrapping. */
static inline void $_waves(const int32_t *from, const int32_t *places, int count,
    const int32_t *angle, const int16_t *amplitude, int waves, int32_t *to)
{
    for (int i = 0; i < count; i++, to += 3) {
        const uint32_t x = (uint32_t)from[@_READ(dword, places + i)];
        to[0] = to[1] = to[2] = 0;
        for (int j = 0; j < waves; j++, angle += 2) {
            const uint32_t turns = x * (uint32_t)@_READ(dword, angle);
            const int32_t height = $_cos((uint16_t)((turns + (uint32_t)@_READ(dword, angle + 1)) >> 16));
            for (int k = 0; k < 3; k++, amplitude++)
                to[k] = $_add(to[k], ((int16_t)@_READ(word, amplitude) * height + 0x4000) >> 15);
        }
    }
}

/* Makes three sums of ramps from each value in `places`. */
static inline void $_ramps(const int32_t *from, const int32_t *places, int count,
    const int32_t *shape, const int16_t *amplitude, int ramps, int32_t *to)
{
    for (int i = 0; i < count; i++, to += 3) {
        const int32_t x = from[@_READ(dword, places + i)];
        to[0] = to[1] = to[2] = 0;
        for (int j = 0; j < ramps; j++, shape += 3) {
            const int32_t along = $_times($_add(x, -(int32_t)@_READ(dword, shape)),
                (int16_t)@_READ(dword, shape + 1), (int)@_READ(dword, shape + 2));
            const int32_t height = along < 0 ? 0 : along > 0x8000 ? 0x8000 : along;
            for (int k = 0; k < 3; k++, amplitude++)
                to[k] = $_add(to[k], ((int16_t)@_READ(word, amplitude) * height + 0x4000) >> 15);
        }
    }
}

/* A unit's weights add up to less than 2^24 in size, so this sum cannot overflow. */
static inline int32_t $_dot(const int16_t *weight, const int16_t *x, const int16_t *end)
{
    int32_t sum = 0;
#ifdef __AVR_HAVE_MUL__
    /* The same sum, from four products of bytes. The compiler's loop takes far longer. */
    int16_t w, v;
    __asm__("1: lpm %A1, Z+\n lpm %B1, Z+\n ld %A2, X+\n ld %B2, X+\n"
        "muls %B1, %B2\n sbc %D0, %6\n add %B0, r0\n adc %C0, r1\n adc %D0, %6\n"
        "mul %A1, %A2\n add %A0, r1\n adc %B0, %6\n adc %C0, %6\n adc %D0, %6\n"
        "mulsu %B1, %A2\n sbc %C0, %6\n sbc %D0, %6\n"
        "add %A0, r0\n adc %B0, r1\n adc %C0, %6\n adc %D0, %6\n"
        "mulsu %B2, %A1\n sbc %C0, %6\n sbc %D0, %6\n"
        "add %A0, r0\n adc %B0, r1\n adc %C0, %6\n adc %D0, %6\n"
        "cp %A4, %A5\n cpc %B4, %B5\n brne 1b\n clr r1"
        : "+&r"(sum), "=&a"(w), "=&a"(v), "+&z"(weight), "+&x"(x)
        : "r"(end), "r"((uint8_t)0) : "memory");
#else
    do
        sum += ((int32_t)(int16_t)@_READ(word, weight++) * *x) >> 8;
    while (++x != end);
#endif
    return sum;
}

/* The inputs share one shift, the least that brings them all into 16 bits. */
static inline void $_layer(int32_t *x, int inputs, int16_t *narrow, const int16_t *row,
    const int32_t *bias, int units)
{
    int32_t bits = 0;
    int by = 0;
    for (int i = 0; i < inputs; i++)
        bits |= x[i] < 0 ? -x[i] : x[i];
    for (; bits > 0x7fff; bits >>= 1)
        by++;
    for (int i = 0; i < inputs; i++)
        narrow[i] = (int16_t)(x[i] >> by);
    for (int unit = 0; unit < units; unit++, row += inputs + 1) {
        const int32_t sum = $_dot(row + 1, narrow, narrow + inputs);
        x[unit] = $_add($_shift(sum, (int16_t)@_READ(word, row) + by),
            (int32_t)@_READ(dword, bias + unit));
    }
}

static inline void $_odd(int32_t *x, int count, const uint16_t *heights, int last)
{
    for (int i = 0; i < count; i++) {
        const int32_t height = 2 * $_curve(heights, last, x[i] < 0 ? -x[i] : x[i]);
        x[i] = x[i] < 0 ? -height : height;
    }
}

static inline void $_even(int32_t *x, int count, const uint16_t *heights, int last)
{
    for (int i = 0; i < count; i++)
        x[i] = 2 * $_curve(heights, last, x[i] < 0 ? -x[i] : x[i]);
}

static inline void $_ramp(int32_t *x, int count, const uint16_t *heights, int last)
{
    for (int i = 0; i < count; i++)
        x[i] = (x[i] < 0 ? 0 : x[i]) - 2 * $_curve(heights, last, x[i] < 0 ? -x[i] : x[i]);
}

static inline void $_powers(int32_t *x, int count)
{
    for (int i = 0; i < count; i++)
        x[i] = $_power(x[i]);
}

static inline void $_softmax(int32_t *x, int count)
{
    int32_t top = x[0], total = 0;
    for (int i = 1; i < count; i++)
        top = x[i] > top ? x[i] : top;
    for (int i = 0; i < count; i++) {
        x[i] = $_shift($_power($_add(x[i], -top)), -14);
        total = $_add(total, x[i]);
    }
    for (int i = 0; i < count; i++)
        x[i] = (int32_t)((((uint32_t)x[i] << 15) + (uint32_t)total / 2) / (uint32_t)total);
}

static inline void $_hold(int32_t *x, int count, int32_t least, int32_t greatest)
{
    for (int i = 0; i < count; i++) {
        const int32_t raised = x[i] < least ? least : x[i];
        x[i] = raised > greatest ? greatest : raised;
    }
}

static inline void $_threshold(int32_t *x, int count)
{
    for (int i = 0; i < count; i++)
        x[i] = x[i] < 0 ? 0 : @_ONE;
}

static inline void $_compete(int32_t *x, int count, int32_t margin)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        best = x[i] > $_add(x[best], margin) ? i : best;
    for (int i = 0; i < count; i++)
        x[i] = i == best ? @_ONE : 0;
}

static inline void $_sum(const int32_t *x, int count, int32_t *sums)
{
    for (int i = 0; i < count; i++)
        sums[i] = $_add(sums[i], x[i]);
}
