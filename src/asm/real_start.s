// Start-up of a real-mode program, with CS = DS = ES = SS throughout.

.global __dos_start
__dos_start:
    push %cs
    pop %ds
    cld
    mov $needs_386, %si
    test_for_386
    jz 1f
    note_psp
    mov $0x1010, %bx                // the PSP and one whole segment
    mov $0x4A, %ah
    int $0x21
    jnc 2f
    mov $needs_memory, %si
1:  print_message
    mov $0x4C01, %ax
    int $0x21

2:  mov $STACK_TOP, %esp
    hook_dos_handlers
    push %ds
    pop %es
    mov $__bss_start, %di
    mov $__bss_size, %cx
    xor %ax, %ax
    rep stosb
    add_stack_checks
    calll {run}

.pushsection .data.start, "aw"
resident_data
message needs_386, "Needs a 386 or later."
message needs_memory, "Not enough memory."
.popsection

// extern "C" fn(handler: u32, registers: *mut Registers), with interrupts off.
.global __dos_call
__dos_call:
    pushal
    mov 40(%esp), %si
    push %si
    pushl 38(%esp)
    mov $REGISTERS_SIZE, %cx
    sub %cx, %sp
    mov %sp, %di
    rep movsb
    call_handler
    push %ss
    pop %ds
    push %ss
    pop %es
    mov %sp, %si
    mov REGISTERS_SIZE + 4(%si), %di
    mov $REGISTERS_SIZE, %cx
    rep movsb
    add $REGISTERS_SIZE + 6, %sp
    popal
    retl
