/* Prints the single-precision multiply-adds that one core does in a second, as GFLOPS. */
#include <stdio.h>
#include <time.h>

#if defined __AVX512F__
#define BYTES 64
#elif defined __AVX__
#define BYTES 32
#else
#define BYTES 16
#endif

/* Enough independent sums to hide the latency, and few enough to stay in registers. */
#if defined __x86_64__
#define SUMS 12
#else
#define SUMS 24
#endif

typedef float vector __attribute__((vector_size(BYTES)));

int main(void) {
    const long steps = 2000000;
    volatile float factor = 0.999f, sink;
    double best = 1e9;
    for (int round = 0; round < 30; round++) {
        vector sums[SUMS], gain = factor + (vector){0};
        for (int i = 0; i < SUMS; i++) sums[i] = gain + (float)i;
        clock_t start = clock();
        for (long step = 0; step < steps; step++) {
#pragma GCC unroll 24
            for (int i = 0; i < SUMS; i++) sums[i] = sums[i] * gain + gain;
        }
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        for (int i = 1; i < SUMS; i++) sums[0] += sums[i];
        for (int lane = 0; lane < BYTES / 4; lane++) sink = sums[0][lane];
        if (seconds < best) best = seconds;
    }
    printf("%f\n", 2.0 * (BYTES / 4) * SUMS * steps / best / 1e9);
    return sink == 0;
}
