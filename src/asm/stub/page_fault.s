// DOSBox 0.74 and its descendants run a page fault's handler inside the instruction that faulted,
// and crash later unless that instruction ends. So there the host maps a page and lets it end, with
// a timer interrupt waiting to stop the program straight after. Then the fault is reported.

.set DOSBOX_SIGNATURE, 0xFE061      // in its BIOS
.set TIMER_GATE, idt + 8 * 8
// The processor's frame, after `save_registers` and the error code.
.set PAGE_FAULT_CS, 48
.set PAGE_FAULT_FLAGS, 52
.set PAGE_FAULT_DWORDS, 16

page_fault:
    save_registers
    push %ss
    pop %ds
    pushw $FLAT
    pop %es
    mov $DOSBOX_SIGNATURE, %ebx
    cmpl $0x42534F44, %es:(%ebx)    // DOSB
    jne 4f
    cmpb $VCPI, way_in
    je 4f
    testb $3, PAGE_FAULT_CS(%esp)
    jz 4f
    cld
    mov %cr2, %ebx
    call map_page
    jc 4f
    cmpw $instruction_ended - ORIGIN, TIMER_GATE
    je 3f                           // the same instruction needs a second page

    pushw TIMER_GATE
    movw $instruction_ended - ORIGIN, TIMER_GATE
    in $0x21, %al
    push %ax
    pushl tss + 4
    mov %esp, tss + 4
    mov $0xFE, %al                  // only the timer
    out %al, $0x21
    mov $0x60, %al                  // even if its handler is what faulted
    out %al, $0x20
    mov $0x400000, %ecx
1:  dec %ecx
    jz instruction_ended
    in $0x20, %al
    test $1, %al
    jz 1b
    mov $PAGE_FAULT_DWORDS, %cx
2:  pushl 8 + 4 * PAGE_FAULT_DWORDS - 4(%esp)
    loop 2b
    orb $INTERRUPT_FLAG >> 8, PAGE_FAULT_FLAGS + 1(%esp)
3:  restore_registers
    add $4, %esp
    iretl

instruction_ended:
    mov %ss:tss + 4, %esp
    popl %ss:tss + 4
    mov $0x60, %al
    out %al, $0x20
    pop %ax
    out %al, $0x21
    popw %ss:TIMER_GATE
4:  restore_registers
    movw $PAGE_FAULT * 8, %ss:handler_slot
    jmp deliver_fault
