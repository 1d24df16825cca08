# make                            builds build/tower.hex
# make flash PORT=/dev/ttyACM0    writes it to the board; a Nano with the old bootloader needs SPEED=57600

BUILD ?= build
PORT ?= /dev/ttyACM0
SPEED ?= 115200
MCU = atmega328p

$(BUILD)/tower.hex: $(BUILD)/tower.elf
	avr-objcopy -O ihex -R .eeprom $< $@

$(BUILD)/tower.elf: tower/tower.ino
	mkdir -p $(BUILD)
	avr-gcc -x c++ -std=gnu++11 -mmcu=$(MCU) -DF_CPU=16000000UL -Os -Wall -Wextra -Werror -o $@ $<

.PHONY: flash
flash: $(BUILD)/tower.hex
	avrdude -p $(MCU) -c arduino -P $(PORT) -b $(SPEED) -U flash:w:$<:i
