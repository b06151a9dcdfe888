// Real-mode code that both targets use.

// Names an offset in the real-mode segment, which starts at ORIGIN. A label is only good for jumps:
// the linker puts the stub at an address that 16 bits cannot hold.
.macro place name
    .set \name, . - ORIGIN
.endm

// One line for standard error, preceded by its length.
.macro message name, text
    place \name
    .byte 2f - 1f
1:  .ascii "\text\r\n"
2:
.endm

// Prints the message at DS:SI. Runs on an 8086.
.macro print_message
    lodsb
    cbtw
    xchg %ax, %cx
    mov %si, %dx
    mov $2, %bx
    mov $0x40, %ah
    int $0x21
.endm

// Sets the zero flag on an 8086, whose flags 12-15 are stuck at 1, and on a 286, where they are 0.
.macro test_for_386
    pushfw
    mov $0x7000, %ax
    push %ax
    popfw
    pushfw
    pop %ax
    popfw
    and $0xF0, %ah
    jz 1f
    cmp $0xF0, %ah
1:
.endm

.macro resident_data
    .balign 2
    .global __dos_resident, __dos_earlier_break
    place __dos_resident            // `sys::Resident`
    .skip 8
    place __dos_earlier_break
    .long 0
.endm

// DOS restores INT 23h and 24h by itself. With DS = CS; changes ES.
.macro hook_dos_handlers
    mov $0x351B, %ax
    int $0x21
    mov %bx, __dos_earlier_break
    mov %es, __dos_earlier_break + 2
    mov $0x251B, %ax
    mov $on_break, %dx
    int $0x21
    mov $0x23, %al
    mov $on_ctrl_c, %dx
    int $0x21
    inc %ax
    mov $on_disk_error, %dx
    int $0x21
.endm

// Records where DOS put the program, from the PSP's segment in ES.
.macro note_psp
    mov %es, __dos_resident
    mov %es:0x2C, %ax
    mov %ax, __dos_resident + 2
.endm

// The part of `Registers` that a handler sees, up to GS.
.set REGISTERS_SIZE, 42

// With interrupts off, SS:ESP points at registers followed by a handler's address. Calls the handler
// as INT would, and leaves its results in their place.
.macro call_handler
    andw $0x08D5, 32(%esp)          // only the arithmetic flags go in
    popal
    popfw
    pop %es
    pop %ds
    pop %fs
    pop %gs
    pushfw
    lcallw *2(%esp)
    push %gs
    push %fs
    push %ds
    push %es
    pushfw
    cli
    cld
    pushal
    movzwl %sp, %esp
.endm
