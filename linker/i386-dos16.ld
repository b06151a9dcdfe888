/* An MZ program in one 64 KB segment: code, data, zeroed data, heap, stack.

   `-Clink-arg=--defsym=__stack_size=BYTES` changes the stack's size. */

ENTRY(__dos_start)
PROVIDE(__dos_main = __dos_own_main);

__stack_limit = 64K - (DEFINED(__stack_size) ? __stack_size : 8K);
/* Room for what is not checked: the smallest frames, DOS, the BIOS and interrupts. */
__heap_end = __stack_limit - 1K;

SECTIONS {
    /* DOS leaves the header out, so the segment starts two paragraphs before the code. */
    .mz 0 : {
        SHORT(0x5A4D)
        SHORT(__file_size % 512)
        SHORT((__file_size + 511) / 512)
        SHORT(0)                            /* relocations */
        SHORT(2)                            /* paragraphs of header */
        SHORT(0x11)                         /* extra paragraphs needed: the first stack */
        SHORT(0x1000)                       /* extra paragraphs wanted */
        SHORT(-2)                           /* SS */
        SHORT(__file_size + 0x100)          /* SP */
        SHORT(0)                            /* checksum */
        SHORT(__dos_start)                  /* IP */
        SHORT(-2)                           /* CS */
        SHORT(0x1C)                         /* relocation table */
        SHORT(0)                            /* overlay */
        SHORT(0) SHORT(SIZEOF(.text))       /* spare: where the code starts and ends, for tools */
    }

    .text : { KEEP(*(.text.start)) __functions_start = .; *(.text .text.*) __text_end = .; }
    .rodata : { *(.rodata .rodata.* .got .got.*) }
    .data : { *(.data .data.*) . = ALIGN(2); }
    __bss_start = ABSOLUTE(.);
    __file_size = __bss_start;

    .bss (NOLOAD) : { *(.bss .bss.* COMMON) }
    __bss_size = ABSOLUTE(.) - __bss_start;
    __heap_start = ABSOLUTE(.);

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .note .note.*) }
}

ASSERT(__heap_start <= __heap_end, "this program is too large for i386-dos16: its code, data and stack must fit in 64 KB. Build it with --release, or for i386-dos")
