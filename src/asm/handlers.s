// The program's 32-bit entry points: start-up, IRQs and faults. A host enters the last two on a
// stack of its own, with any segments.

.set THUNK_SIZE, {THUNK_SIZE}
.set TRAP_WANTED, {TRAP_WANTED}
.set TRAP_SET, TRAP_WANTED + 1

.macro thunks name
    .balign THUNK_SIZE
    .global \name
\name:
    .set number, 0
    .rept 16
    .byte 0x6A, number              // push
    .byte 0xEB, (15 - number) * THUNK_SIZE  // jump past the rest
    .set number, number + 1
    .endr
.endm

.macro use_own_segments
    mov %cs:data_selector, %eax
    mov %eax, %ds
    mov %eax, %es
.endm

.macro enter_handler
    pushal
    push %ds
    push %es
    use_own_segments
.endm

.macro leave_handler
    pop %es
    pop %ds
    popal
.endm

// What `enter_handler` pushes.
.set SAVED, 40

.section .text.entry, "ax"
.global __dos_enter
__dos_enter:                        // ES is the data segment; the rest are `start`'s arguments
    mov %es, %eax
    mov %eax, %ds
    mov %eax, %ss
    mov $__stack_top - 4, %esp
    mov %eax, data_selector
    xor %ebp, %ebp
    push %edx
    push %ecx
    push %ebx
    call {start}

thunks __dos_irq_thunks
    push %eax                       // with the line, room for an address to chain to
    enter_handler
    mov SAVED + 4(%esp), %edi
    cmpb $TRAP_SET, {TRAP}
    je 2f                           // there is no code to handle it
    xor %ecx, %ecx
    xchg %ecx, {STACK_TOPS}(, %edi, 4)
    jecxz 1f                        // in use: a spurious IRQ while its line's handler runs
    mov %ss, %ebx
    mov %esp, %esi
    mov %eax, %ss
    mov %ecx, %esp
    push %ebx
    push %esi
    push %edi
    push %edi
    xor %ebp, %ebp
    cld
    call {dispatch}
after_dispatch:
.global __dos_irq_return
__dos_irq_return:                   // ESP is 16 below the stack's top; AL says whether to chain
    cmpb $TRAP_WANTED, {TRAP}
    je set_trap
4:  mov 4(%esp), %edi
    lea 16(%esp), %ecx
    mov %ecx, {STACK_TOPS}(, %edi, 4)
    lss 8(%esp), %esp
    test %al, %al
    jnz 2f
1:  leave_handler
    add $8, %esp
    sti                             // IRET alone leaves a virtual interrupt flag clear
    iretl
2:  mov {EARLIER}(, %edi, 8), %eax
    mov %eax, SAVED(%esp)
    mov {EARLIER} + 4(, %edi, 8), %eax
    mov %eax, SAVED + 4(%esp)
    leave_handler
    lretl

set_trap:                           // keeps AL
    mov $__trap_start, %esi
    mov {SAVED_CODE}, %edi
    call copy_code
    push %eax
    mov $__trap_start, %edi
    mov $__trap_dwords, %ecx
    mov $0xCCCCCCCC, %eax           // INT 3
    rep stosl
    pop %eax
    movb $TRAP_SET, {TRAP}
    jmp 4b

copy_code:
    mov $__trap_dwords, %ecx
    rep movsl
    ret

// The host's frame, after the vector and the address to return to.
.set FAULT_EIP, SAVED + 16
.set FAULT_CS, SAVED + 20
.set FAULT_FLAGS, SAVED + 24
.set FAULT_ESP, SAVED + 28
.set FAULT_SS, SAVED + 32
.set INVALID_OPCODE, 6

thunks __dos_fault_thunks
    enter_handler
    mov %cs, %edx
    cmpl $INVALID_OPCODE, SAVED(%esp)
    jne 1f
    cmp FAULT_CS(%esp), %dx
    jne 1f
    mov FAULT_EIP(%esp), %esi       // a 386 lacks BSWAP, 0F C8+register, which LLVM emits
    cmpb $0x0F, (%esi)
    jne 1f
    movzbl 1(%esi), %ecx
    xor $0xCF, %cl                  // PUSHAD's order is the reverse of the registers' numbers
    cmp $7, %cl
    ja 1f
    rolw $8, 8(%esp, %ecx, 4)
    roll $16, 8(%esp, %ecx, 4)
    rolw $8, 8(%esp, %ecx, 4)
    addl $2, FAULT_EIP(%esp)
    jmp 3f

1:  mov ${FAULT_DWORDS}, %ecx       // the host resumes in `fault_entry`, out of its own context
2:  mov 4(%esp, %ecx, 4), %ebx
    mov %ebx, {FAULT} - 4(, %ecx, 4)
    loop 2b
    movl $fault_entry, FAULT_EIP(%esp)
    mov %edx, FAULT_CS(%esp)
    andl $~0x700, FAULT_FLAGS(%esp) // no single step, no interrupts, strings forwards
    movl ${FAULT_STACK} + {STACK_SIZE}, FAULT_ESP(%esp)
    mov %eax, FAULT_SS(%esp)
3:  leave_handler
    add $4, %esp
    lretl

fault_entry:
    use_own_segments
    xor %ebp, %ebp
    cmpb $TRAP_SET, {TRAP}
    je 1f
    call {on_fault}
1:  mov {SAVED_CODE}, %esi
    mov $__trap_start, %edi
    call copy_code
    call {on_trap}

.data
.balign 4
data_selector:
    .long 0
.text
