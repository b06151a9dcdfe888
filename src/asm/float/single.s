// `f32` arithmetic. Software here takes the usual cases, and leaves the rest to Rust.

with_fpu __addsf3, 4, fadd, __subsf3
    push %ebx
    push %esi
    mov 12(%esp), %eax
    mov 16(%esp), %edx
    lea (%eax, %eax), %ebx
    lea (%edx, %edx), %ecx
    cmp %ecx, %ebx
    jae 1f
    xchg %eax, %edx                 // EAX is the larger
    xchg %ebx, %ecx
1:  shr $24, %ebx
    cmp $254, %ebx
    jae 8f
    shr $24, %ecx
    jz 7f
    sub %ebx, %ecx
    neg %ecx
    cmp $25, %ecx
    ja 4f
    mov %eax, %esi
    and $0xFF800000, %esi           // its sign and exponent
    sub %esi, %eax
    xor %esi, %edx
    js 5f

.macro align_single                 // to EDX, and EBX below that
    and $0x7FFFFF, %edx
    or $0x800000, %edx
    xor %ebx, %ebx
    shrd %cl, %edx, %ebx
    shr %cl, %edx
.endm
    align_single
    add %edx, %eax
    cmp $0x800000, %eax
    jb 3f
    add $0x800000, %eax
    shr %eax
    rcr %ebx
3:  round_to_even %eax, %ebx
    adc %esi, %eax
4:  pop %esi
    pop %ebx
    ret

5:  align_single
    neg %ebx
    sbb %edx, %eax
    jnc 3b
    test $0x70000000, %esi
    jz 8f                           // the result may be subnormal
    add $0x800000, %eax
    add %ebx, %ebx
    adc %eax, %eax
    bsr %eax, %edx                  // if it must move further, EBX is empty
    jz 4b
    mov $23, %ecx
    sub %edx, %ecx
    shl %cl, %eax
    add $2, %ecx
    shl $23, %ecx
    sub %ecx, %esi
    jmp 3b

7:  add %edx, %edx
    jnz 8f
    test %ebx, %ebx
    jnz 4b                          // adding zero to a normal number
8:  pop %esi
    pop %ebx
    jmp {add_f32}

// Loads the significands into EDX and, at its top, EAX. ECX and EBX get their signs and exponents
// less 65. Goes to 8 unless both are so near one that the result is normal.
.macro unpack_singles
    push %ebx
    mov 8(%esp), %edx
    mov 12(%esp), %eax
    lea -(65 << 23)(%edx), %ecx
    lea -(65 << 23)(%eax), %ebx
    shr $23, %ecx
    shr $23, %ebx
    cmp $126, %cl
    jae 8f
    cmp $126, %bl
    jae 8f
    and $0x7FFFFF, %edx
    or $0x800000, %edx
    shl $8, %eax
    or $0x80000000, %eax
.endm

with_fpu __mulsf3, 4, fmul
    unpack_singles
    lea 3(%ecx, %ebx), %ecx
    mul %edx
    test $0x800000, %edx
    jnz 1f
    add %eax, %eax
    adc %edx, %edx
    dec %ecx
1:  shl $23, %ecx
    round_to_even %edx, %eax
    adc %ecx, %edx
    mov %edx, %eax
    pop %ebx
    ret
8:  pop %ebx
    mov 4(%esp), %eax               // one factor may be zero, and the other finite
    mov 8(%esp), %edx
    test $0x7FFFFFFF, %edx
    jz 9f
    test $0x7FFFFFFF, %eax
    jnz {multiply_f32}
    xchg %eax, %edx
9:  lea (%eax, %eax), %ecx
    cmp $0x7F800000 << 1, %ecx
    jae {multiply_f32}
    xor %edx, %eax
    and $0x80000000, %eax
    ret

with_fpu __divsf3, 4, fdiv
    unpack_singles
    sub %ebx, %ecx
    mov %eax, %ebx
    shr $8, %eax
    cmp %eax, %edx
    jae 1f
    add %edx, %edx
    dec %ecx
1:  xor %eax, %eax
    div %ebx
    add $126, %ecx
    shl $23, %ecx
    shr %eax                        // a quotient is never halfway
    adc %ecx, %eax
    pop %ebx
    ret
8:  pop %ebx
    jmp {divide_f32}

with_fpu sqrtf, 4, fsqrt
    jmp {root_f32}

float_routine sinf
    jmp {sin_f32}

float_routine cosf
    jmp {cos_f32}
