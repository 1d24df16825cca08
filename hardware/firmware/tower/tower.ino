// The reference dice tower, for an Arduino Uno or Nano (ATmega328P, 16 MHz). It does not read pips.
//
//   D2   beam receiver: low while the beam is broken    -> $DICE,<throw>,FELL*<crc>
//   D3   button to ground: throws two electronic dice   -> $DICE,<throw>,ROLL,<a>,<b>*<crc>
//   D13  the board's LED: lit while the beam is broken, for lining it up
//
// It needs only avr-libc, so the binary that is tested is the one that is flashed.

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>
#include <util/atomic.h>
#include <util/crc16.h>

#define BAUD 9600
#include <util/setbaud.h>

static const uint16_t CHUTE_CLEAR_MS = 1500;  // the beam must be clear this long between two throws
static const uint8_t PRESS_MS = 20;           // a shorter contact is noise
static const uint8_t RELEASE_MS = 50;         // a shorter gap is a bounce
static const uint8_t REPEAT_AFTER_MS = 100;

static volatile uint8_t milliseconds;
static volatile uint16_t clear_for_ms = CHUTE_CLEAR_MS - 100;  // the sensor's time to settle
static volatile bool dice_fell;
static volatile bool button_pressed;
static volatile uint32_t chance = 0x2545F491;
static uint32_t throws;

static bool beam_is_broken() { return !(PIND & _BV(PD2)); }
static bool button_is_down() { return !(PIND & _BV(PD3)); }

// ---- Sensing. It runs in interrupts, so nothing is missed while a line is being sent.

static void beam_broke() {
  if (clear_for_ms >= CHUTE_CLEAR_MS) dice_fell = true;
  clear_for_ms = 0;
}

// A die can pass between two ticks, so the edge counts too. Either may be the first to see it.
ISR(INT0_vect) { beam_broke(); }

// The clock cycle on which a finger closes the contact cannot be aimed at.
ISR(INT1_vect) { chance += TCNT1; }

static void watch_beam() {
  if (beam_is_broken()) {
    beam_broke();
    PORTB |= _BV(PB5);
  } else {
    if (clear_for_ms < CHUTE_CLEAR_MS) clear_for_ms++;
    PORTB &= ~_BV(PB5);
  }
}

static void watch_button() {
  static bool held = true;  // a button that is down at power-on was not pressed
  static uint8_t changed_for_ms;
  if (button_is_down() == held) {
    changed_for_ms = 0;
  } else if (++changed_for_ms >= (held ? RELEASE_MS : PRESS_MS)) {
    changed_for_ms = 0;
    held = !held;
    if (held) button_pressed = true;
  }
}

ISR(TIMER2_COMPA_vect) {
  milliseconds++;
  watch_beam();
  watch_button();
}

// ---- Electronic dice

// A counter with a large odd step, scrambled so that every bit depends on all the others.
static uint8_t random_byte() {
  uint32_t bits;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { bits = chance += 0x9E3779B9; }
  bits = (bits ^ (bits >> 16)) * 0x85EBCA6B;
  bits = (bits ^ (bits >> 13)) * 0xC2B2AE35;
  return bits >> 24;
}

static uint8_t fair_die() {
  uint8_t byte;
  do byte = random_byte();
  while (byte >= 252);  // 256 is no multiple of 6: the last four values would favour 1 to 4
  return byte % 6 + 1;
}

// ---- Sending

static void send_text(const char *text) {
  for (; *text; text++) {
    while (!(UCSR0A & _BV(UDRE0))) sleep_mode();
    UDR0 = *text;
  }
}

static void wait_ms(uint8_t duration) {
  const uint8_t start = milliseconds;
  while ((uint8_t)(milliseconds - start) < duration) sleep_mode();
}

// Each line goes twice. Its number lets the app count it once, and either copy will do.
static void report(const char *what) {
  char body[32], line[48];
  snprintf(body, sizeof body, "DICE,%lu,%s", throws, what);
  uint16_t crc = 0;
  for (const char *letter = body; *letter; letter++) crc = _crc_xmodem_update(crc, *letter);
  snprintf(line, sizeof line, "$%s*%04X\r\n", body, crc);
  send_text(line);
  wait_ms(REPEAT_AFTER_MS);
  send_text(line);
}

void setup() {
  PORTD |= _BV(PD2) | _BV(PD3);  // pull-ups
  DDRB |= _BV(PB5);

  UBRR0H = UBRRH_VALUE;
  UBRR0L = UBRRL_VALUE;
  UCSR0A = USE_2X << U2X0;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);  // 8 bits, no parity, 1 stop bit
  UCSR0B = _BV(TXEN0);

  TCCR1A = 0;  // timer 1 counts every clock cycle
  TCCR1B = _BV(CS10);
  TCCR2A = _BV(WGM21);  // timer 2 ticks every millisecond
  OCR2A = F_CPU / 64 / 1000 - 1;
  TCCR2B = _BV(CS22);
  TIMSK2 = _BV(OCIE2A);
  set_sleep_mode(SLEEP_MODE_IDLE);
  sei();

  send_text("\r\n");  // ends whatever a reset cut short
  report("HELLO");

  EICRA = _BV(ISC01) | _BV(ISC11);  // falling edges, now that the sensor has settled
  EIFR = _BV(INTF0) | _BV(INTF1);
  EIMSK = _BV(INT0) | _BV(INT1);
}

void loop() {
  if (dice_fell) {
    dice_fell = false;
    throws++;
    report("FELL");
  } else if (button_pressed) {
    button_pressed = false;
    char roll[] = "ROLL,a,b";
    roll[5] = '0' + fair_die();
    roll[7] = '0' + fair_die();
    throws++;
    report(roll);
  } else {
    sleep_mode();
  }
}

#ifndef ARDUINO  // the Arduino IDE brings its own
int main() {
  setup();
  for (;;) loop();
}
#endif
