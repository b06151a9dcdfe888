// The stub's variables.

.macro descriptor limit, base, access, flags
    .word \limit, \base
    .byte 0, \access, \flags, 0
.endm

resident_data

.balign 4
place gdt
    .quad 0
    descriptor 0xFFFF, 0, 0x9A, 0x00        // CODE0
    descriptor 0xFFFF, 0, 0x92, 0x40        // DATA0
    descriptor 0xFFFF, 0, 0x92, 0x00        // REAL_DATA
    descriptor 0xFFFF, 0, 0xFA, 0x00        // CODE3
    descriptor 0xFFFF, 0, 0xF2, 0x40        // DATA3
    descriptor 0x67, tss, 0x89, 0x00        // TSS
    descriptor 0xFFFF, 0, 0x92, 0xCF        // FLAT
place program_descriptors                   // the loader sets their base and privilege
    descriptor 0xFFFF, 0, 0x9A, 0xCF
    descriptor GUARD_SIZE-1, 0, 0x96, 0x40  // expands down: all offsets but the guard's
    .skip 3 * 8                             // the VCPI server's

// Linear addresses start out as offsets in the stub.
place gdt_pointer
    .word GDT_SIZE - 1
    .long gdt
place idt_pointer
    .word 256 * 8 - 1
    .long idt
place real_idt_pointer
    .word 256 * 4 - 1
    .long 0
place vcpi_switch_address
    .long vcpi_switch
place vcpi_switch                           // as function DE0Ch reads it
place page_directory_address
    .long 0, gdt_pointer, idt_pointer
    .word 0, TSS
    .long arrive_protected - ORIGIN
    .word CODE0
place vcpi_entry
    .long 0
    .word VCPI_CODE
place real_return
    .word arrive_real - ORIGIN
place stub_segment
    .word 0

// The first vector of each interrupt controller.
place pic_bases
    .byte 0x70, 0x08
place mapped_end
    .long PROGRAM_BASE + GUARD_SIZE
place allocated_end
    .long PROGRAM_BASE

// The rest takes no room in the file.
.balign 16
place stub_size
.set reserved, 0

.macro variable name, size
    .set \name, stub_size + reserved
    .set reserved, reserved + \size
.endm

// DOS starts the stack here, before it is known whether the rest fits in memory.
variable start_stack, 0x100
.global __stub_bss_start
variable __stub_bss_start, 0

variable fault_handlers, 16*8               // each an offset and a selector
variable irq_handlers, 16*8
variable earlier_real_vectors, 16*4         // zero unless the IRQ is being passed up
variable tss, 0x68
variable xms_entry, 4
.global __dos_pool
variable __dos_pool, 0
variable pool_start, 4                      // physical memory from XMS or the BIOS
variable pool_end, 4
variable free_stack, 4                      // below what real mode may be using
variable program_base, 4
variable program_entry, 8
variable program_data, 4
variable scratch, 8                         // never kept while interrupts are on
variable loader_registers, 52
variable handler_slot, 2
variable xms_handle, 2
variable file, 2
variable way_in, 1
variable a20_was_off, 1
variable waiting_nmis, 2
.global __dos_transfer
variable __dos_transfer, TRANSFER_SIZE
variable client_stack, 0x400
variable client_end, 0                      // the rest is the built-in host's

variable idt, 256*8
variable page_tables, 3*PAGE                // the directory and the first table, once aligned
variable stack, STACK_SIZE
variable stack_top, 0
variable stub_end, 0

.global __stub_paragraphs
.set __stub_paragraphs, (stub_end + 15) >> 4
