// Real-mode code that is copied to conventional memory. See `sys/protected/lending.rs`.

.set LENT_START, 0
.set LENT_END, 4
.set LENDING_EARLIER, 8
.set REAL_XMS, 12
.set IS_LENT, 16
// Drivers use addresses of aligned records, or small numbers.
.set LENT_HANDLE, 0xFFFF

.section .rodata.lending, "a"
.code16
.global __dos_lending, __dos_lending_end, __dos_lending_bios, __dos_lending_xms
__dos_lending:
    .skip 18

.set __dos_lending_bios, . - __dos_lending
    cmp $0xE8, %ah                  // the newer ways to ask for memory
    je 1f
    cmp $0x88, %ah
    jne chain_lending
    call lent_kilobytes
    push %bp
    mov %sp, %bp
    andb $~1, 6(%bp)
    jmp 2f
1:  mov $0x86, %ah                  // no such function
    push %bp
    mov %sp, %bp
    orb $1, 6(%bp)
2:  pop %bp
    iretw

.set __dos_lending_xms, . - __dos_lending
    cmp $0x4310, %ax
    jne chain_lending
    pushfw
    lcallw *%cs:LENDING_EARLIER
    mov %bx, %cs:REAL_XMS
    mov %es, %cs:REAL_XMS + 2
    push %cs
    pop %es
    mov $lending_driver - __dos_lending, %bx
    iretw
chain_lending:
    ljmpw *%cs:LENDING_EARLIER

// It offers the memory as one block, which can be taken, locked and given back.
lending_driver:
    .byte 0xEB, 3, 0x90, 0x90, 0x90 // as every XMS driver starts
    cmp $0x08, %ah
    je 1f
    cmp $0x09, %ah
    je 2f
    cmp $LENT_HANDLE, %dx
    jne 5f
    cmp $0x0A, %ah
    je 3f
    cmp $0x0D, %ah
    je 4f
    cmp $0x0C, %ah
    jne 5f
    mov %cs:LENT_START, %bx
    mov %cs:LENT_START + 2, %dx
    jmp 4f
1:  call lent_kilobytes
    mov %ax, %dx
    xor %bl, %bl
    lretw
2:  call lent_kilobytes
    cmp %dx, %ax
    mov $0x09, %ah
    jb 5f
    mov $LENT_HANDLE, %dx
3:  notb %cs:IS_LENT
4:  mov $1, %ax
    lretw
5:  ljmpw *%cs:REAL_XMS

lent_kilobytes:                     // into AX; none once it is taken
    pushl %edx
    mov %cs:LENT_END, %edx
    sub %cs:LENT_START, %edx
    shr $10, %edx
    mov %dx, %ax
    popl %edx
    cmpb $0, %cs:IS_LENT
    je 1f
    xor %ax, %ax
1:  ret
__dos_lending_end:
.code32
.text
