// Switching between real (or virtual 8086) mode and ring 0, with interrupts off.
// Both directions keep SP, set DS, ES and SS to the stub, and change EAX, ESI, FS and GS.

.macro load_segments
    .irp register, ss, ds, es, fs, gs
    mov %ax, %\register
    .endr
.endm

to_protected:
    andb $~2, %cs:gdt + TSS + 5     // not busy
    cmpb $VCPI, %cs:way_in
    jne 1f
    mov %esp, %cs:scratch
    mov %cs:vcpi_switch_address, %esi
    mov $0xDE0C, %ax
    int $0x67
1:  call keep_a20_open
    mov %esp, %cs:scratch
    lgdtl %cs:gdt_pointer
    lidtl %cs:idt_pointer
    mov %cs:page_directory_address, %eax
    mov %eax, %cr3
    mov %cr0, %eax
    or $0x80000001, %eax
    mov %eax, %cr0
    ljmpw $CODE0, $2f - ORIGIN
2:  mov $TSS, %ax
    ltr %ax
arrive_protected:
    mov $DATA0, %ax
    load_segments
    movzwl scratch, %esp
    pushl $2                        // a nested-task flag would send IRET astray
    popfl
    ret

to_real:
    lea -REAL_MODE_ROOM(%esp), %eax
    mov %eax, %ss:free_stack
    cmpb $VCPI, %ss:way_in
    je 1f
    mov $REAL_DATA, %ax             // real mode keeps the limits that it is left with
    load_segments
    lidtl real_idt_pointer
    mov %cr0, %eax
    and $~0x80000001, %eax
    mov %eax, %cr0
    ljmpw *real_return
1:  mov %esp, %esi
    movzwl %ss:stub_segment, %eax
    .rept 5                         // GS, FS, DS, ES and SS
    pushl %eax
    .endr
    pushl %esi
    pushl $0x20000 | FLAGS_RING_3
    pushl %eax
    pushl $arrive_real - ORIGIN
    mov $FLAT, %ax
    mov %ax, %ds
    mov $0xDE0C, %ax
    lcalll *%cs:vcpi_entry
arrive_real:
    mov %cs, %ax
    load_segments
    ret
