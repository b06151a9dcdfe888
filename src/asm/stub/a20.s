// The A20 line, which the built-in host looks after unless VCPI does.

// Returns AL = 1 and a clear zero flag if addresses do not wrap at one megabyte. The gate's own bit
// can lie.
read_a20:
    pushfw
    cli
    pushw $0
    pop %fs
    pushw $-1
    pop %gs
    mov %fs:0x200, %al
    cmp %gs:0x210, %al
    jne 1f
    notb %fs:0x200
    cmp %gs:0x210, %al
    mov %al, %fs:0x200
    sete %al
    jmp 2f
1:  mov $1, %al
2:  popfw
    test %al, %al
    ret

// A driver, or the BIOS's block move, may have closed it. Interrupts are off; changes EAX, FS and GS.
keep_a20_open:
    xor %ax, %ax
    mov %ax, %fs
    dec %ax
    mov %ax, %gs
    mov %fs:0x200, %eax             // this nearly always settles it
    cmp %gs:0x210, %eax
    jne 1f
    call read_a20
    jnz 1f
    pushal
    in $0x21, %al                   // `set_a20` turns interrupts on, and no handler may run here
    push %ax
    mov $0xFF, %al
    out %al, $0x21
    mov $1, %bl
    call set_a20
    cli
    pop %ax
    out %al, $0x21
    popal
1:  ret

// Tries the BIOS, the keyboard controller and port 92h, until the line is as BL (0 or 1) says.
set_a20:
    push %bx
    mov $0x24, %ah
    mov %bl, %al
    int $0x15
    pop %bx
    call await_a20
    je 1f

    cli
    mov $0xD1, %al                  // write the output port
    mov $0x64, %dx
    call write_8042
    mov %bl, %al
    add %al, %al
    or $0xDD, %al
    mov $0x60, %dl
    call write_8042
    mov $0xFF, %al                  // an empty command, which USB emulation needs to finish
    mov $0x64, %dl
    call write_8042
    sti
    call await_a20
    je 1f

    in $0x92, %al
    and $0xFC, %al                  // bit 0 would reset the machine
    add %bl, %al
    add %bl, %al
    out %al, $0x92
await_a20:                          // sets the zero flag once the line matches BL
    mov $0x800, %cx
2:  in $0x64, %al                   // about a microsecond on any machine
    call read_a20
    cmp %bl, %al
    loopne 2b
1:  ret

write_8042:
    push %ax
    xor %cx, %cx
1:  in $0x64, %al
    test $2, %al
    loopnz 1b
    pop %ax
    out %al, %dx
    ret
