// The profiler's sampler. It is in the symbol file only: `cargo dos profile` has a copy of the
// program load it where the stub would lie in memory. It needs the built-in host.
//
// Its clock is COM4 talking to itself, which owes nothing to the frame or the program's timers.
// Bytes that pile up while interrupts are off tell how long that lasted.
//
// Each sample is a line on port E9h: a kind, a detail, the ticks, then the instruction's address,
// what may be return addresses below the first frame, a comma, and those of the frames.

.set UART, 0x2E8
.set UART_IRQ, 3
.set UART_QUEUE, 16
.set UART_DIVISOR, 23               // 501 bytes a second
.set DEBUG_PORT, 0xE9
.set MAX_LOOSE_WORDS, 96
.set MAX_LOOSE_RETURNS, 6
.set MAX_SAMPLED_FRAMES, 54
.set EXIT_GATE, idt + 0x21 * 8

// The section has no address of its own.
.macro sampler_address label, to
    movl $__file_start + (\label - sampler), \to
.endm

.macro send_to port, value
    mov $\port, %dx
    mov \value, %al
    out %al, %dx
.endm

.macro emit character
    mov \character, %al
    out %al, $DEBUG_PORT
.endm

.macro unless_code register, target
    cmp $__image_start, \register
    jb \target
    cmp $__text_end, \register
    jae \target
.endm

.section .sampler, ""
sampler:                            // the operands that the tool changes
    .long image_seek_high - 2, image_seek_low - 2, image_load_address - 4, image_entry - 4

sampler_start:                      // in place of `__dos_enter`
    cmp $DPMI, %edx
    je 2f
    pushal
    mov %es, %es:data_selector
    mov $0x0400, %ax
    int $0x31
    mov %dh, %bl
    add $UART_IRQ, %bl
    mov %bl, %es:__file_start + (sampler_vector - sampler)
    mov %cs, %ecx
    sampler_address sampler_interrupt, %edx
    mov $0x0205, %ax
    int $0x31

    sampler_address sampler_dispatch, %eax
    sub $after_dispatch, %eax
    mov %eax, %es:after_dispatch - 4
    sampler_address sampler_stop, %eax
    mov %ax, %ss:EXIT_GATE
    mov %cs, %ss:EXIT_GATE + 2
    shr $16, %eax
    mov %ax, %ss:EXIT_GATE + 6

    send_to UART+3, $0x80
    send_to UART, $UART_DIVISOR
    send_to UART+1, $0
    send_to UART+3, $0x03           // ten bits to a byte
    send_to UART+2, $0x07           // queues on
    send_to UART+4, $0x18           // looped back, with the IRQ let out
    send_to UART+1, $0x01           // interrupt for each byte received
    mov $UART_QUEUE, %ecx
1:  send_to UART, $0
    loop 1b
    in $0x21, %al
    and $~(1 << UART_IRQ), %al
    out %al, $0x21
    popal
2:  pushl $__dos_enter
    ret

sampler_stop:                       // INT 21h, which is only ever the exit
    pushal
    send_to UART+1, $0
    in $0x21, %al
    or $1 << UART_IRQ, %al
    out %al, $0x21
    mov __file_start + (sampler_vector - sampler), %bl
    mov $CODE3, %ecx
    mov $default_handlers - ORIGIN + UART_IRQ * ENTRY_SIZE, %edx
    mov $0x0205, %ax
    int $0x31
    mov $DATA3, %eax
    mov %eax, %fs
    movl $CODE0 << 16 | (exit_program - ORIGIN), %fs:EXIT_GATE
    movw $0, %fs:EXIT_GATE + 6
    popal
    int $0x21

// In place of `dispatch`. A tick that is waiting afterwards fell while the handler shut it out.
sampler_dispatch:
    pushl 4(%esp)
    mov ${dispatch}, %eax
    call *%eax
    add $4, %esp
    push %eax
    call count_ticks
    jecxz 1f
    mov $'Q', %al
    mov 8(%esp), %ah
    call begin_sample
    emit $10
1:  pop %eax
    ret

count_ticks:                        // into ECX, sending a byte for each that has come back
    xor %ecx, %ecx
1:  mov $UART + 5, %dx
    in %dx, %al
    test $1, %al
    jz 2f
    mov $UART, %dx
    in %dx, %al
    out %al, %dx
    inc %ecx
    jmp 1b
2:  ret

begin_sample:                       // of the kind in AL, with the detail in AH and the ticks in CL
    out %al, $DEBUG_PORT
    mov %ah, %al
    add $'0', %al
    out %al, $DEBUG_PORT
    lea '0'(%ecx), %eax
    out %al, $DEBUG_PORT
    ret

emit_address:                       // the one in EDX, six bits at a time
    .rept 4
    mov %dl, %al
    and $63, %al
    add $'0', %al
    out %al, $DEBUG_PORT
    shr $6, %edx
    .endr
    ret

// What the host pushed, above what `enter_handler` did.
.set HOST_RETURN, SAVED
.set INTERRUPTED, HOST_RETURN + 12

sampler_interrupt:
    enter_handler
    call count_ticks
    test %ecx, %ecx
    jz sampled
    mov 16(%esp), %ebx              // EBP
    mov 36(%esp), %edx              // EAX
    lea INTERRUPTED(%esp), %ebp
    testb $3, 4(%ebp)
    jnz 1f
    mov HOST_RETURN - RING_3_ROOM - 8(%esp), %ebp   // in the host: take the call that led there
    sub $20, %ebp
    mov 8 - 40(%ebp), %ebx
    mov 28 - 40(%ebp), %edx
1:  mov $'B', %ax                   // the BIOS, handling an IRQ
    mov %cs, %esi
    cmp 4(%ebp), %si
    je 2f
    call begin_sample
    jmp end_sample

2:  mov (%ebp), %edi
    mov $'G', %al                   // generated code
    unless_code %edi, 3f
    mov $'P', %al                   // the program
    cmpw $0x31CD, -2(%edi)
    jne 4f
    mov $'D', %al                   // DOS, the BIOS or the host
    cmp $0xFF00, %dx
    jne 4f
    mov $'H', %al                   // halted
    jmp 4f
3:  xor %edi, %edi
4:  call begin_sample
    mov %edi, %edx
    call emit_address
    mov %ds, %eax
    cmp 16(%ebp), %ax
    jne end_sample

    mov 12(%ebp), %esi              // ESI goes up the stack, and EDI is the last place for a frame
    mov $__stack_top - 8, %edi
    cmp %edi, %esi
    jbe 2f
    mov $16, %ecx
1:  mov {STACK_BOTTOMS} - 4(, %ecx, 4), %edi
    add ${STACK_SIZE} - 8, %edi
    mov %edi, %eax
    sub %esi, %eax
    cmp ${STACK_SIZE}, %eax
    jb 2f
    loop 1b
    jmp end_sample

2:  mov $MAX_LOOSE_WORDS, %ecx      // a function that calls none keeps no frame, and may reuse EBP
    mov $MAX_LOOSE_RETURNS, %ebp
    call check_frame
    jnc 3f
    xor %ebx, %ebx
3:  cmp %ebx, %esi
    je 6f
    cmp %edi, %esi
    ja 6f
    mov (%esi), %edx
    add $4, %esi
    unless_code %edx, 4f
    call emit_address
    dec %ebp
    jz 6f
    jmp 5f
4:  test %ebx, %ebx
    jnz 5f
    mov %edx, %ebx
    call check_frame
    jnc 5f
    xor %ebx, %ebx
5:  loop 3b

6:  emit $44
    mov $MAX_SAMPLED_FRAMES, %ecx
7:  call check_frame
    jc end_sample
    call emit_address
    lea 8(%ebx), %esi
    mov (%ebx), %ebx
    loop 7b
end_sample:
    emit $10
sampled:
    mov $0x20, %al
    out %al, $0x20
    leave_handler
    iretl

check_frame:                        // the one at EBX: returns where it returns to in EDX, or carry
    cmp %esi, %ebx
    jb 1f
    cmp %edi, %ebx
    ja 1f
    mov 4(%ebx), %edx
    unless_code %edx, 1f
    clc
    ret
1:  stc
    ret

sampler_vector:
    .byte 0
.text
