/* Predicts each row on the host, a Cortex-M0 or an AVR. It prints the bits of each output, and then
 * the clock's ticks. job.h gives the model, its type `number`, PREDICT and the rows. */
#include <stdint.h>
#include <string.h>

#if defined __AVR__
#include <avr/interrupt.h>
#include <avr/sleep.h>
#define fetch memcpy_P
static volatile uint16_t laps;
ISR(TIMER1_OVF_vect) { laps++; }
static void put(char letter) { UCSR0B = 1 << TXEN0; while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = (uint8_t)letter; }
static void start(void) { TCNT1 = laps = 0; TIMSK1 = 1 << TOIE1; sei(); TCCR1B = 1; }
static uint32_t ticks(void) { cli(); const uint16_t rest = TCNT1; TCCR1B = 0; return (uint32_t)laps << 16 | rest; }
static void stop(void) { sleep_mode(); }
#elif defined __arm__
#define fetch memcpy
#define SYSTICK ((volatile uint32_t *)0xe000e010)
static void semihost(int call, const void *argument)
{
    register int r0 __asm__("r0") = call;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}
static void put(char letter) { semihost(3, &letter); }
static void start(void) { SYSTICK[1] = 0xffffff; SYSTICK[2] = 0; SYSTICK[0] = 5; }
static uint32_t ticks(void) { return 0xffffff - SYSTICK[2]; }
static void stop(void) { semihost(0x18, (void *)0x20026); }
int main(void);
__attribute__((section(".vectors"), used)) static const struct { uint32_t stack; int (*reset)(void); } vectors = {0x20004000, main};
#else
#include <stdio.h>
#define fetch memcpy
static void put(char letter) { putchar(letter); }
static void start(void) {}
static uint32_t ticks(void) { return 0; }
static void stop(void) {}
#endif

#include "job.h"

static void print(uint32_t bits)
{
    put('=');
    for (int by = 28; by >= 0; by -= 4)
        put("0123456789abcdef"[bits >> by & 15]);
    put('\n');
}

int main(void)
{
    /* The pointer keeps the work between the readings of the clock. */
    void (*volatile predict)(const number *, number *) = PREDICT;
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        number inputs[sizeof *rows / sizeof **rows], outputs[OUTPUTS];
        fetch(inputs, rows[row], sizeof inputs);
        start();
        predict(inputs, outputs);
        const uint32_t time = ticks();
        for (int i = 0; i < OUTPUTS; i++) {
            uint32_t bits;
            memcpy(&bits, outputs + i, sizeof bits);
            print(bits);
        }
        print(time);
    }
    stop();
    return 0;
}
