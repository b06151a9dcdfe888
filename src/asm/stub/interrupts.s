// How the built-in host hands IRQs and faults to the program, in the way that a DPMI host does:
// in ring 3, with interrupts off, on a stack of the host's. The interrupt controllers stay where
// they are.

.set GATE_RING_0, 0x8E
.set GATE_RING_3, 0xEE
.set ENTRY_SIZE, 4
.set PAGE_FAULT, 14

// Entry points that each push eight times their number, then go on to the code that follows.
.macro entries name, count
\name:
    .set number, 0
    .rept \count
    .byte 0x6A, number * 8          // push
    .byte 0xEB, (\count - 1 - number) * ENTRY_SIZE  // jump
    .set number, number + 1
    .endr
.endm

// Points CX vectors, from BL on, at the entries from AX on, with the rights in DH.
set_gates:
    movzbw %bl, %di
    shl $3, %di
1:  mov %ax, idt(%di)
    movb $CODE0, idt + 2(%di)
    mov %dh, idt + 5(%di)
    add $ENTRY_SIZE, %ax
    add $8, %di
    loop 1b
    ret

.macro gates vector, count, entry
    mov \vector, %bl
    mov $\count, %cx
    mov $\entry - ORIGIN, %ax
    call set_gates
.endm

build_idt:
    mov $GATE_RING_0, %dh
    gates $0, 8, fault_entries
    gates $2, 1, nmi
    gates $8, 8, irq_entries        // these sort out faults 8 to 14, wherever the IRQs are
    gates pic_bases + 1, 8, irq_entries
    gates pic_bases, 8, irq_entries + 8 * ENTRY_SIZE
    mov $GATE_RING_3, %dh
    gates $0x21, 1, exit_program
    gates $0x31, 1, dpmi_services
    gates $INT_RESUME, 1, resume
    gates $INT_REFLECT, 1, reflect
    mov $irq_handlers, %di
    mov $default_handlers - ORIGIN, %ax
1:  mov %ax, (%di)
    movb $CODE3, 4(%di)
    add $ENTRY_SIZE, %ax
    add $8, %di
    cmp $irq_handlers + 16 * 8, %di
    jb 1b
    ret

entries fault_entries, 8
    popw %ss:handler_slot
    pushl $0                        // these have no error code
    jmp deliver_fault

entries irq_entries, 16
    popw %ss:handler_slot
    // An IRQ has flags here, with interrupts on. A fault's error code puts CS in their place.
    testb $INTERRUPT_FLAG >> 8, 9(%esp)
    jnz deliver_irq
    addw $8 * 8, %ss:handler_slot
    cmpw $PAGE_FAULT * 8, %ss:handler_slot
    je page_fault

deliver_fault:                      // the processor's frame is the one that DPMI describes
    mov %esp, %ss:scratch
    addl $4, %ss:scratch
    jmp 1f

deliver_irq:
    addw $irq_handlers - fault_handlers, %ss:handler_slot
    mov %esp, %ss:scratch
    pushl $FLAGS_RING_3
1:  pushl $CODE3
    pushl $handler_returned - ORIGIN
    mov %esp, %ss:scratch + 4
    sub $RING_3_ROOM, %esp
    pushl %ss:scratch               // what `resume` needs
    pushl %ss:tss + 4
    mov %esp, %ss:tss + 4
    pushl $DATA3
    pushl %ss:scratch + 4
    pushl $FLAGS_RING_3
    xchg %bx, %ss:handler_slot
    pushl %ss:fault_handlers + 4(%bx)
    pushl %ss:fault_handlers(%bx)
    mov %ss:handler_slot, %bx
    iretl

handler_returned:                   // in ring 3
    int $INT_RESUME

resume:
    add $20, %esp
    popl %ss:tss + 4
    popl %esp
    iretl

// In ring 3: the handlers that pass an IRQ down to real mode.
entries default_handlers, 16
    int $INT_REFLECT
    add $2, %esp
    iretl

reflect:
    save_registers
    les FRAME_ESP(%esp), %ebx
    mov %es:(%ebx), %bx
    call find_real_vector
    test %edx, %edx
    jnz call_real_handler
    mov %es:(%di), %edx
call_real_handler:                  // the one at EDX
    pushl %edx
    call to_real
    pushfw
    lcallw *2(%esp)
    cli
    add $4, %sp
    call to_protected
    jmp return_to_program

// Parity errors and some sound cards' drivers use NMIs. One that interrupts the host itself waits
// until that returns to the program.
nmi:
    incb %ss:waiting_nmis
    testb $3, 4(%esp)
    jnz 1f
    iretl
1:  save_registers
pass_nmi_down:
    decb %ss:waiting_nmis
    pushw $FLAT
    pop %es
    mov %es:2 * 4, %edx
    jmp call_real_handler

// For the IRQ whose number is BX / 8, points ES:DI at its real-mode vector and BX at its place in
// `earlier_real_vectors`, and loads EDX from there.
find_real_vector:
    pushw $FLAT
    pop %es
    shr $1, %bx
    movzbw %ss:pic_bases + 1, %di
    cmp $8 * 4, %bx
    jb 1f
    movzbw %ss:pic_bases, %di
    sub $8, %di
1:  shl $2, %di
    add %bx, %di
    add $earlier_real_vectors, %bx
    mov %ss:(%bx), %edx
    ret

// In real mode: the handlers that pass a hooked IRQ up to the program.
entries real_entries, 16
    cli
    popw %cs:handler_slot
    mov %esp, %cs:scratch
    mov %ss, %cs:scratch + 4
    mov %cs:stub_segment, %ss
    mov %cs:free_stack, %esp
    pushl %cs:scratch + 4
    pushl %cs:scratch
    pushl %cs:free_stack
    save_registers
    call to_protected
    pushl $2
    pushl $CODE0
    pushl $1f - ORIGIN
    jmp deliver_irq
1:  call to_real
    restore_registers
    popl %cs:free_stack
    lss (%esp), %esp
    iretw
