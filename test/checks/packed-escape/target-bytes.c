// RUN: %check attr-packed-escape -- --target=avr -mmcu=atmega328p -ffreestanding
struct __attribute__((packed)) sample { char tag; long value; };

long *value(struct sample *s) { return &s->value; }
