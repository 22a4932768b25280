link-flags: -T board.ld -Wl,--gc-sections
