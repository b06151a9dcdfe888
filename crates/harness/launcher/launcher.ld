SECTIONS {
    .text 0x100 : { *(.text) }
    .bss : SUBALIGN(1) { *(.bss) }
    /DISCARD/ : { *(.eh_frame* .comment .note*) }
}
