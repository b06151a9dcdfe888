// With no DPMI host there, the stub becomes a small one. This is its real-mode start and end.

message locked_out, "A memory manager without VCPI or DPMI keeps this program from running."
message a20_stuck, "This program cannot enable the A20 line."

become_host:
    smsw %ax
    test $1, %al
    jz find_xms
    mov $0x3567, %ax                // in virtual 8086 mode, VCPI is the only way out
    int $0x21
    mov %es, %ax
    or %bx, %ax
    jz 1f
    mov $0xDE00, %ax
    int $0x67
    test %ah, %ah
    jz 2f
1:  mov $locked_out, %si
    jmp refuse
2:  movb $VCPI, way_in
    mov $0xDE0A, %ax
    int $0x67
    mov %cl, pic_bases
    mov %bl, pic_bases + 1

find_xms:
    mov $0x4300, %ax
    int $0x2F
    cmp $0x80, %al
    jne find_raw_memory
    mov $0x4310, %ax
    int $0x2F
    mov %bx, xms_entry
    mov %es, xms_entry + 2
    cmpb $VCPI, way_in
    je 1f
    movb $XMS, way_in
    mov $0x05, %ah                  // enable A20
    lcallw *xms_entry
    mov %al, a20_was_off
1:  mov $0x08, %ah                  // the largest free block, in KB
    lcallw *xms_entry
    test %ax, %ax
    jz check_a20
    push %ax
    xchg %ax, %dx
    mov $0x09, %ah                  // allocate
    lcallw *xms_entry
    dec %ax
    jnz 2f
    mov %dx, xms_handle
    mov $0x0C, %ah                  // lock
    lcallw *xms_entry
    dec %ax
2:  pop %ax
    jnz check_a20
    push %dx
    push %bx
    popl %ebx
    jmp set_pool

find_raw_memory:
    cmpb $VCPI, way_in
    je build_tables
    call read_a20
    jnz 1f
    incb a20_was_off
    mov $1, %bl
    call set_a20
1:  mov $0x88, %ah                  // KB above the first megabyte
    int $0x15
    cmp $0x8600, %ax                // what a BIOS without the function leaves
    jne 2f
    xor %ax, %ax
2:  mov $0x100000, %ebx

set_pool:                           // AX KB at EBX
    movzwl %ax, %eax
    shl $10, %eax
    add %ebx, %eax
    and $-PAGE, %ax
    mov %ebx, pool_start
    mov %eax, pool_end

check_a20:
    cmpb $VCPI, way_in
    je build_tables
    call read_a20
    jnz build_tables
    mov $a20_stuck, %si
    print_message
    mov $1, %al
    jmp release_and_exit

build_tables:
    push %ds
    pop %es
    movzwl stub_segment, %ebp
    shl $4, %ebp                    // the stub's linear address
    mov $gdt + CODE0 + 2, %bx
1:  add %ebp, (%bx)
    add $8, %bx
    cmp $gdt + FLAT, %bx
    jb 1b
    add %ebp, gdt_pointer + 2
    add %ebp, idt_pointer + 2
    add %ebp, vcpi_switch_address
    add %ebp, vcpi_switch + 4
    add %ebp, vcpi_switch + 8
    movb $DATA0, tss + 8
    movw $stack_top - RING_3_ROOM, tss + 4
    movb $0x68, tss + 0x66          // no I/O bitmap

    lea page_tables + 2 * PAGE - 1(%ebp), %eax
    and $-PAGE, %ax
    push %eax                       // the first page table's linear address
    sub %ebp, %eax
    push %ax
    xchg %ax, %di
    cmpb $VCPI, way_in
    jne 2f
    mov $gdt + VCPI_CODE, %si
    mov $0xDE01, %ax
    int $0x67
    mov %ebx, vcpi_entry
    jmp 4f
2:  mov $USER_PAGE, %eax            // the first megabyte, where it is
3:  stosl
    add $PAGE, %eax
    cmp $0x110000, %eax
    jb 3b
4:  pop %di
    popl %ebx
    shr $10, %ebx                   // loaded high, the tables' own pages may be anywhere
    mov (%bx, %di), %eax
    and $-PAGE, %ax
    or $USER_PAGE, %al
    mov %eax, -PAGE(%di)
    mov -4(%bx, %di), %eax
    and $-PAGE, %ax
    mov %eax, page_directory_address
    or $SYSTEM_PAGE, %al
    mov %eax, -4(%di)               // the last entry maps the tables themselves

    call build_idt
    hook_dos_handlers
    cli
    call to_protected
    pushl $DATA3
    pushl $stack_top
    pushl $FLAGS_RING_3 | INTERRUPT_FLAG
    pushl $CODE3
    pushl $load_image - ORIGIN
    mov $DATA3, %ax
    mov %ax, %ds
    iretl

// Gives back XMS memory and A20, and exits with the code in AL.
release_and_exit:
    sti
    mov $0x4C, %ah
    push %ax
    mov xms_handle, %dx
    test %dx, %dx
    jz 1f
    mov $0x0D, %ah                  // unlock
    lcallw *xms_entry
    mov xms_handle, %dx
    mov $0x0A, %ah                  // free
    lcallw *xms_entry
1:  cmpb $0, a20_was_off
    je 3f
    cmpb $XMS, way_in
    jne 2f
    mov $0x06, %ah
    lcallw *xms_entry
    jmp 3f
2:  xor %bl, %bl
    call set_a20
3:  pop %ax
    int $0x21
