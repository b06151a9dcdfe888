/* One .EXE: an MZ header, the 16-bit stub, COFF headers and the flat 32-bit image.

   The program's memory: a 64 KB guard, the stack, the zeroed data, the image.
   `-Clink-arg=--defsym=__stack_size=BYTES` changes the stack's size. */

ENTRY(__dos_start)
/* Without `entry!`, it is the `main` that the compiler writes, which ignores its arguments. */
PROVIDE(__dos_main = DEFINED(main) ? main : __dos_own_main);

__guard_size = 0x10000;
__stack_top = ALIGN(__guard_size + (DEFINED(__stack_size) ? __stack_size : 256K), 4K);

SECTIONS {
    .bss __stack_top (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); }
    __bss_dwords = SIZEOF(.bss) / 4;

    /* The file is the rest as it lies in memory. The stub loads .text, .rodata and .data. */
    __file_start = ALIGN(ABSOLUTE(.), 4K);
    .mz __file_start : {
        SHORT(0x5A4D)
        SHORT(__coff_in_file % 512)
        SHORT((__coff_in_file + 511) / 512)
        SHORT(0)                            /* relocations */
        SHORT(2)                            /* paragraphs of header */
        SHORT(0x11)                         /* extra paragraphs needed: the first stack */
        SHORT(__stub_paragraphs)            /* extra paragraphs wanted */
        SHORT(0)                            /* SS */
        SHORT(__stub_bss_start)             /* SP */
        SHORT(0)                            /* checksum */
        SHORT(0)                            /* IP */
        SHORT(0)                            /* CS */
        SHORT(0x1C)                         /* relocation table */
        SHORT(0)                            /* overlay */
        LONG(0)
    }

    .stub : { KEEP(*(.stub)) . = ALIGN(512); }    /* where `file` looks for COFF */
    __coff_in_file = SIZEOF(.mz) + SIZEOF(.stub);

    .coff : {
        SHORT(0x014C) SHORT(3)              /* i386, sections */
        LONG(0) LONG(0) LONG(0)             /* time, no symbols */
        SHORT(28) SHORT(0x010F)             /* optional header; stripped, executable, 32-bit */

        SHORT(0x010B) SHORT(0)
        LONG(SIZEOF(.text)) LONG(__image_end - ADDR(.rodata)) LONG(__bss_dwords * 4)
        LONG(__dos_enter) LONG(ADDR(.text)) LONG(ADDR(.rodata))

        /* Name, two addresses, size, place after the stub, no relocations or lines, kind. */
        QUAD(0x747865742E) LONG(ADDR(.text)) LONG(ADDR(.text)) LONG(SIZEOF(.text))
        LONG(ADDR(.text) - ADDR(.coff)) QUAD(0) LONG(0) LONG(0x20)

        QUAD(0x617461642E) LONG(ADDR(.rodata)) LONG(ADDR(.rodata)) LONG(__image_end - ADDR(.rodata))
        LONG(ADDR(.rodata) - ADDR(.coff)) QUAD(0) LONG(0) LONG(0x40)

        QUAD(0x7373622E) LONG(__stack_top) LONG(__stack_top) LONG(__bss_dwords * 4)
        LONG(0) QUAD(0) LONG(0) LONG(0x80)
    }

    .text : ALIGN(16) {
        *(.text.entry) . = ALIGN(4);
        __trap_start = .;                   /* see src/sys/protected/trap.rs */
        *(.text .text.*) . = ALIGN(4);
        __text_end = .;
    }
    __trap_dwords = (ABSOLUTE(__text_end) - ABSOLUTE(__trap_start)) / 4;
    .rodata : { *(.rodata .rodata.* .got .got.*) }
    /* Only a program that unwinds has these. */
    .eh_frame_hdr : { PROVIDE(__GNU_EH_FRAME_HDR = .); *(.eh_frame_hdr) }
    .eh_frame : { KEEP(*(.eh_frame)) }
    .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }
    PROVIDE(__executable_start = ADDR(.text));
    PROVIDE(__etext = __text_end);
    .data : { *(.data .data.*) . = ALIGN(4); }
    __image_start = ABSOLUTE(ADDR(.text));
    __image_end = ABSOLUTE(.);
    __image_in_file = __image_start - __file_start;
    __file_size = __image_end - __file_start;
    __memory_size = ALIGN(__image_end, 4K);

    .attached : { *(.attached) }

    /DISCARD/ : { *(.note .note.*) }
}
