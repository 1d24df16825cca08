/* Runs the tower's firmware in simavr: bench FIRMWARE.elf FD
 *
 * The board's serial bytes go to the descriptor FD. Standard input drives it, a command a line:
 *   wait MICROSECONDS | beam 0|1 (1: broken) | button 0|1 (1: down) | reset 0 | baud 0 | led 0
 * Each command is answered on standard output with "= NUMBER". */

#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HERTZ = 16000000, BEAM = 2, BUTTON = 3, PORTB = 0x25, UCSR0A = 0xC0, UBRR0L = 0xC4, UBRR0H = 0xC5 };

static avr_t *avr;
static int wire;
static unsigned levels = 1 << BEAM | 1 << BUTTON;

static void on_byte(avr_irq_t *irq, uint32_t value, void *unused) {
  unsigned char byte = value;
  if (write(wire, &byte, 1) != 1) exit(1);
}

static void skip_sleep(avr_t *board, avr_cycle_count_t cycles) {}

static avr_cycle_count_t ring(avr_t *board, avr_cycle_count_t when, void *rung) {
  *(int *)rung = 1;
  return 0;
}

static void run_for(unsigned long microseconds) {
  int rung = 0;
  avr_cycle_timer_register(avr, microseconds * (HERTZ / 1000000), ring, &rung);
  while (!rung)
    if (avr_run(avr) == cpu_Crashed) exit(1);
}

static void pull_low(int pin, int low) {
  levels = low ? levels & ~(1u << pin) : levels | 1u << pin;
  avr_ioport_external_t outside = {.name = 'D', .mask = 1 << BEAM | 1 << BUTTON, .value = levels};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &outside); /* or the pull-ups would win */
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin), !low);
}

/* After a reset simavr forgets its pins, and passes on only levels that have changed. */
static void reset(void) {
  avr_reset(avr);
  for (int pin = BEAM; pin <= BUTTON; pin++) {
    int low = !(levels >> pin & 1);
    pull_low(pin, !low);
    pull_low(pin, low);
  }
  uint32_t no_console_no_delays = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console_no_delays);
}

static long obey(const char *command, unsigned long value) {
  if (!strcmp(command, "wait")) run_for(value);
  else if (!strcmp(command, "beam")) pull_low(BEAM, value);
  else if (!strcmp(command, "button")) pull_low(BUTTON, value);
  else if (!strcmp(command, "reset")) reset();
  else if (!strcmp(command, "led")) return avr->data[PORTB] >> 5 & 1;
  else if (!strcmp(command, "baud"))
    return HERTZ / (avr->data[UCSR0A] & 2 ? 8 : 16) / ((avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1);
  else exit(2);
  return 0;
}

int main(int argc, char **argv) {
  static elf_firmware_t firmware;
  if (argc != 3 || elf_read_firmware(argv[1], &firmware)) return 2;
  wire = atoi(argv[2]);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = HERTZ;
  avr_load_firmware(avr, &firmware);
  avr->sleep = skip_sleep;
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, NULL);
  reset();

  char command[16];
  unsigned long value;
  while (scanf("%15s %lu", command, &value) == 2) {
    printf("= %ld\n", obey(command, value));
    fflush(stdout);
  }
  return 0;
}
