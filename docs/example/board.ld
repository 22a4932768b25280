ENTRY(Reset_Handler)

MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 32K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
  .vectors : { *(.vectors) } > FLASH
  .text : { *(.text*) *(.rodata*) } > FLASH
  .data : { *(.data*) } > RAM AT> FLASH
  .bss : { *(.bss*) } > RAM
}
