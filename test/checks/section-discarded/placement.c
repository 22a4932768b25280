// RUN: %check attr-section-discarded --whole -- --target=thumbv6m-none-eabi
// LINK: -Lld -Timage.ld -Wl,--section-start=.fixed=0x100
//--- constants.c
#define IN(name) __attribute__((section(name)))
const int offset IN(".trim") = 1, limit IN(".fast") = 1, entry IN(".plain") = 1, first IN(".list") = 1;
//--- ld/image.ld
INCLUDE memory.ld
SECTIONS {
  /DISCARD/ : { *(.meta*) *(.debug_only) *(.early) *(.discard.*) }
  .text : { *(.text*) *(.trim) KEEP(*(.early)) KEEP(*(.hooks)) *(.table[0-9]) *other.o(.theirs) *main.o(.ours) } > CODE
  .dma_buf : { *(.dma_buf) *(.fast) } > RAM
  .by_name : { } > RAM
  .plain : { *(.plain .list) }
  /DISCARD/ : { libc.a ( * ) *libgcc.a:*(*) }
}
//--- ld/memory.ld
MEMORY { FLASH (rx) : ORIGIN = 0, LENGTH = 64K  RAM (rwx) : org = 0x20000000, len = 8K }
REGION_ALIAS("CODE", FLASH)
//--- main.c
#define IN(name) __attribute__((section(name)))
int samples IN(".dmabuf"), more IN(".dmabuf");
// CHECK: [[@LINE-1]]:5: warning: the linker script does not place section '.dmabuf', so the linker chooses where 'samples' goes; did you mean '.dma_buf'?
// CHECK-NEXT: note: 'more' is in this section too
IN(".ramfunc") void erase(void) {}
// CHECK: [[@LINE-1]]:21: warning: the linker script does not place section '.ramfunc'
int theirs IN(".theirs");
// CHECK: [[@LINE-1]]:5: warning: the linker script does not place section '.theirs'
const int metadata IN(".metadata") = 1;
// CHECK: [[@LINE-1]]:11: warning: the linker script discards section '.metadata', which holds 'metadata'
// CHECK-NEXT: image.ld:{{.*}}:19: note: this is the first pattern to match it
const int early IN(".early") = 1;
// CHECK: [[@LINE-1]]:11: warning: the linker script discards section '.early'
int runs IN(".trim") = 1;
// CHECK: [[@LINE-1]]:5: warning: writable 'runs' shares section '.trim' with const 'offset', and one section cannot suit both
// CHECK: note: the section goes to 'CODE', which is not writable
int written IN(".plain") = 1;
// CHECK: [[@LINE-1]]:5: warning: writable 'written' shares section '.plain'
IN(".hooks") static void hook(void) {}
// CHECK: [[@LINE-1]]:26: warning: nothing refers to 'hook'
// CHECK-FIXES: {{^}}__attribute__((used)) IN(".hooks") static void hook

int in_ram IN(".fast") = 1, only_read IN(".list") = 1;
int a IN(".table7"), b IN(".ours"), c IN(".by_name"), d IN(".fixed"), e IN("bounded"), f IN(".note.id");
int g IN(".debug_only"), h IN(".discard.marks"), i IN(".dma_buf,\"aw\",%nobits @");
extern int __start_bounded[];
int main(void) { return ++written + ++in_ram + only_read + __start_bounded[0]; }
