// The part of DPMI 0.9 that the runtime uses, for the built-in host. Runs in ring 0.

.macro save_registers
    push %ds
    push %es
    push %fs
    push %gs
    pushal
.endm

.macro restore_registers
    popal
    pop %gs
    pop %fs
    pop %es
    pop %ds
.endm

// The caller's registers, after `save_registers`.
.set FRAME_EDI, 0
.set FRAME_ESI, 4
.set FRAME_EBX, 16
.set FRAME_EDX, 20
.set FRAME_ECX, 24
.set FRAME_ES, 36
.set FRAME_FLAGS, 48
.set FRAME_ESP, 52

.macro service function, entry
    cmp $\function, %ax
    je \entry
.endm

dpmi_services:
    save_registers
    push %ss
    pop %ds
    cld
    mov %sp, %bp
    andb $~1, FRAME_FLAGS(%bp)
    service 0x0300, simulate_interrupt
    service 0x0302, call_real_mode
    service 0x0203, set_fault_handler
    service 0x0204, get_irq_handler
    service 0x0205, set_irq_handler
    service 0x0400, get_pic_bases
    service 0x0501, allocate_memory
    service 0x0507, unmap_pages
    service 0x0600, return_to_program   // nothing is ever paged out
    service 0x0800, map_device
    service 0xFF00, halt
service_failed:
    orb $1, FRAME_FLAGS(%bp)
return_to_program:
    cmpb $0, %ss:waiting_nmis
    jne pass_nmi_down
    restore_registers
    iretl

halt:
    sti
    hlt
    cli
    jmp return_to_program

get_pic_bases:
    mov pic_bases, %ax
    mov %ax, FRAME_EDX(%bp)
    jmp return_to_program

set_fault_handler:
    movzbw %bl, %bx
    shl $3, %bx
    mov %edx, fault_handlers(%bx)
    mov %cx, fault_handlers + 4(%bx)
    jmp return_to_program

// Turns the vector in BL into eight times its IRQ, in BX.
find_irq:
    mov %bl, %al
    and $7, %bx
    and $~7, %al
    cmp pic_bases, %al
    jne 1f
    or $8, %bl
1:  shl $3, %bx
    ret

get_irq_handler:
    call find_irq
    mov irq_handlers(%bx), %eax
    mov %eax, FRAME_EDX(%bp)
    mov irq_handlers + 4(%bx), %ax
    mov %ax, FRAME_ECX(%bp)
    jmp return_to_program

set_irq_handler:
    call find_irq
    mov %edx, irq_handlers(%bx)
    mov %cx, irq_handlers + 4(%bx)
    call find_real_vector
    cmp $CODE3, %cx
    je 1f
    mov real_return, %eax           // a hook: start passing the IRQ up
    lea real_entries - ORIGIN(%bx), %ax
    sub $earlier_real_vectors, %ax
    xchg %eax, %es:(%di)
    mov %eax, (%bx)
    jmp return_to_program
1:  mov %edx, %es:(%di)             // the default handler again: stop
    andl $0, (%bx)
    jmp return_to_program

call_real_mode:                     // with an interrupt's frame, to the CS:IP among the registers
    pushl %es:REGISTERS_SIZE(%edi)
    jmp 1f

simulate_interrupt:
    pushw $FLAT
    pop %fs
    movzbl %bl, %ebx
    pushl %fs:(, %ebx, 4)
1:  mov %edi, %esi
    push %es
    pop %ds
    push %ss
    pop %es
    sub $REGISTERS_SIZE, %esp
    mov %esp, %edi
    call copy_registers
    call to_real
    call_handler
    call to_protected
    mov %esp, %esi
    mov REGISTERS_SIZE + 4 + FRAME_ES(%si), %es
    mov REGISTERS_SIZE + 4 + FRAME_EDI(%si), %edi
    call copy_registers
    add $REGISTERS_SIZE + 4, %esp
    jmp return_to_program

copy_registers:
    mov $REGISTERS_SIZE / 4, %ecx
    rep movsl (%esi), %es:(%edi)
    movsw (%esi), %es:(%edi)
    ret

exit_program:
    push %ax
    push %ss
    pop %ds
    call free_pages
    call to_real
    pop %ax
    jmp release_and_exit
