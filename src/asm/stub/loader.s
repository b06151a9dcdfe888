// Loads the 32-bit image and starts it. A DPMI client, whichever host is there.

.set DOS_EBX, loader_registers + 16
.set DOS_EDX, loader_registers + 20
.set DOS_ECX, loader_registers + 24
.set DOS_EAX, loader_registers + 28
.set DOS_FLAGS, loader_registers + 32
.set DOS_DS, loader_registers + 36
.set DOS_TARGET, loader_registers + 42

// DPMI takes 32-bit values in pairs of 16-bit registers.
.macro split value, high, low
    pushl \value
    pop \low
    pop \high
.endm

load_image:
    movzwl %sp, %esp
    push %ds
    pop %es
    split $__memory_size, %bx, %cx
    mov $0x0501, %ax
    int $0x31
    jc out_of_memory
    push %bx
    push %cx
    popl program_base

    push %si                        // some hosts can unmap the guard; the rest check the limit
    push %di
    popl %esi
    xor %ebx, %ebx
    mov $GUARD_SIZE / PAGE, %ecx
    mov $__dos_transfer, %edx       // still all zeros
    mov $0x0507, %ax
    int $0x31

    mov program_base, %eax
    add $GUARD_SIZE, %eax
    split %eax, %bx, %cx
    split $__memory_size-GUARD_SIZE, %si, %di
    mov $0x0600, %ax                // lock
    int $0x31
    jc out_of_memory

    mov $program_descriptors, %edi
    call place_descriptor
    mov %bx, program_entry + 4
    call place_descriptor
    mov %bx, program_data

    mov $__image_start, %edi
image_load_address:
1:  mov $__image_end, %ecx
    sub %edi, %ecx
    jbe 3f
    cmp $TRANSFER_SIZE, %ecx
    jb 2f
    mov $TRANSFER_SIZE, %ecx
2:  mov $0x3F, %ah
    mov file, %bx
    mov $__dos_transfer, %dx
    call call_dos
    mov $unreadable, %si
    testb $1, DOS_FLAGS
    jnz give_up
    cmp DOS_EAX, %cx
    jne give_up
    mov program_data, %es
    mov $__dos_transfer, %esi
    shr $2, %ecx
    rep movsl (%esi), %es:(%edi)
    jmp 1b

3:  mov $0x3E, %ah
    mov file, %bx
    call call_dos
    mov program_data, %es
    mov $__stack_top, %edi          // where the zeroed data starts
    mov $__bss_dwords, %ecx
    xor %eax, %eax
    rep stosl %eax, %es:(%edi)

    movl $__dos_enter, program_entry
image_entry:
    mov program_base, %ebx
    movzwl stub_segment, %ecx
    movzbl way_in, %edx
    ljmpl *program_entry

// Completes the descriptor at EDI, steps past it, and returns its selector in BX.
place_descriptor:
    mov program_base, %eax
    mov %ax, 2(%di)
    shr $16, %eax
    mov %al, 4(%di)
    mov %ah, 7(%di)
    mov %cs, %ax
    shl $5, %al
    and $0x60, %al                  // our own privilege level
    or %al, 5(%di)
    lea 3(%di), %bx
    sub $gdt, %bx
    cmpb $DPMI, way_in
    jne 1f
    mov $dpmi_refused, %si
    xor %ax, %ax
    mov $1, %cx
    int $0x31
    jc give_up
    xchg %ax, %bx
    mov $0x000C, %ax
    int $0x31
    jc give_up
1:  add $8, %di
    ret

out_of_memory:
    mov $no_extended_memory, %si
give_up:                            // with the message at SI
    movzbw (%si), %cx
    lea 1(%si), %dx
    mov $2, %bx
    mov $0x40, %ah
    call call_dos
    mov real_return, %eax
    mov $__dos_unhook, %ax
    mov %eax, DOS_TARGET
    mov $0x0302, %ax
    call call_host
    mov $0x4C01, %ax
    int $0x21

// INT 21h with AX, BX, CX and DX, and the stub in DS. Changes only ES.
call_dos:
    mov %ax, DOS_EAX
    mov %bx, DOS_EBX
    mov %cx, DOS_ECX
    mov %dx, DOS_EDX
    pushw stub_segment
    popw DOS_DS
    mov $0x0300, %ax
call_host:
    pushal
    push %ds
    pop %es
    mov $loader_registers, %edi
    mov $0x21, %bx
    xor %cx, %cx
    int $0x31
    popal
    ret
