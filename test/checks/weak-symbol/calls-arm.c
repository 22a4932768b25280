// RUN: %check attr-weak-symbol --whole -- --target=thumbv6m-none-eabi
// LINK: -T image.ld -Wl,--defsym=from_option=0x100,--wrap=wrapped
//--- app.c
#define HOOK(name) int name(void) __attribute__((weak))
HOOK(hook); HOOK(from_script); HOOK(provided); HOOK(from_option); HOOK(from_file); HOOK(from_string);
HOOK(wrapped); HOOK(perhaps);
void notify(void) __attribute__((weak));
__asm__(".globl from_string\nfrom_string: bx lr");

int reset(void) {
  notify();
  hook();
  (void)hook();
  if (from_script())
    hook();
  void (*pointer)(void) = notify;
  pointer();
  // CHECK: [[@LINE-1]]:3: warning: {{.*}} 'notify', so this call jumps to address 0
  while (hook())
    ;
  // CHECK: [[@LINE-2]]:10: warning: {{.*}} 'hook', so the linker removes this call and its result is garbage
  return provided() + from_option() + from_file() + from_string() + wrapped() + perhaps();
}
//--- code.s
  .global from_file, perhaps
from_file: bx lr
  .ifdef OPTION
perhaps: bx lr
  .endif
  .word hook
//--- image.ld
ENTRY(reset)
from_script = 0x201;
PROVIDE(provided = 0x301);
SECTIONS { .text : { *(.text*) } }
