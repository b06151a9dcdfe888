// `f64` arithmetic, in the same way as `f32`.

.macro save_four
    push %ebx
    push %esi
    push %edi
    push %ebp
.endm

.macro restore_four
    pop %ebp
    pop %edi
    pop %esi
    pop %ebx
.endm

.macro find_zero_factor
    testl $0x7FFFFFFF, 8(%esp)
    jz .Lfirst_is_tiny
    testl $0x7FFFFFFF, 16(%esp)
    jz .Lsecond_is_tiny
.endm

// Returns the product. The factor at `tiny` is zero in its upper half, but for the sign.
.macro times_zero tiny, other
    mov \tiny(%esp), %eax
    test %eax, %eax
    jnz {multiply_f64}
    mov \other + 4(%esp), %edx
    lea (%edx, %edx), %ecx
    cmp $0x7FF00000 << 1, %ecx
    jae {multiply_f64}
    xor \tiny + 4(%esp), %edx
    and $0x80000000, %edx
    ret
.endm

with_fpu __adddf3, 8, fadd, __subdf3
    save_four
    mov 20(%esp), %eax
    mov 24(%esp), %edx
    mov 28(%esp), %edi
    mov 32(%esp), %esi
    lea (%edx, %edx), %ebp
    lea (%esi, %esi), %ecx
    mov %ebp, %ebx
    cmp %edi, %eax
    sbb %ecx, %ebx
    jae 1f
    xchg %eax, %edi                 // EDX and EAX are the larger
    xchg %edx, %esi
    xchg %ebp, %ecx
1:  shr $21, %ebp
    cmp $2046, %ebp
    jae 8f
    shr $21, %ecx
    jz 8f
    sub %ebp, %ecx
    neg %ecx
    and $0xFFFFF, %esi
    or $0x100000, %esi
    cmp $32, %ecx
    jae 9f
    xor %ebx, %ebx                  // the smaller goes to ESI, EDI and EBX
    shrd %cl, %edi, %ebx
    shrd %cl, %esi, %edi
    shr %cl, %esi
2:  mov %edx, %ebp
    and $0xFFF00000, %ebp           // the sign and exponent
    sub %ebp, %edx
    mov 24(%esp), %ecx
    xor 32(%esp), %ecx
    js 5f
    add %edi, %eax
    adc %esi, %edx
    cmp $0x100000, %edx
    jb 3f
    add $0x100000, %edx
    shr %edx
    rcr %eax
    rcr %ebx
    jnc 3f
    or $1, %ebx
3:  round_to_even %eax, %ebx
    adc $0, %eax
    adc %ebp, %edx
4:  restore_four
    ret

5:  neg %ebx
    sbb %edi, %eax
    sbb %esi, %edx
    jnc 3b
    test $0x7C000000, %ebp
    jz 8f                           // the result may be subnormal
    add $0x100000, %edx
    add %ebx, %ebx
    adc %eax, %eax
    adc %edx, %edx
6:  bsr %edx, %esi                  // if it must move further, EBX is empty
    jz 7f
    mov $20, %ecx
    sub %esi, %ecx
    shld %cl, %eax, %edx
    shl %cl, %eax
    add $2, %ecx
    shl $20, %ecx
    sub %ecx, %ebp
    jmp 3b
7:  test %eax, %eax
    jz 4b
    shld $21, %eax, %edx
    shl $21, %eax
    sub $21 << 20, %ebp
    jmp 6b

8:  restore_four
    jmp {add_f64}

9:  cmp $54, %ecx
    ja 4b
    xor %ebp, %ebp
    mov %edi, %ebx
    mov %esi, %edi
    shrd %cl, %ebx, %ebp
    shrd %cl, %edi, %ebx
    shr %cl, %edi
    xor %esi, %esi
    test %ebp, %ebp
    jz 2b
    or $1, %ebx                     // stands for the bits that were lost
    jmp 2b

with_fpu __muldf3, 8, fmul
    mov 8(%esp), %eax
    mov 16(%esp), %edx
    sub $768 << 20, %eax
    sub $768 << 20, %edx
    mov %eax, %ecx
    or %edx, %ecx
    test $0x600 << 20, %ecx
    jnz 8f                          // so far from one that the result may not be normal
    save_four
    mov %eax, %esi
    mov %edx, %edi
    shr $20, %eax
    shr $20, %edx
    lea 513(%eax, %edx), %ebp       // the sign and exponent
    and $0xFFFFF, %esi
    or $0x100000, %esi
    mov 28(%esp), %ebx
    shld $11, %ebx, %edi
    shl $11, %ebx
    or $0x80000000, %edi
    mov 20(%esp), %eax              // the product goes to EDX, EAX, ECX and an argument's place
    mul %ebx
    mov %eax, 28(%esp)
    mov %edx, %ecx
    mov %ebx, %eax
    mul %esi
    add %eax, %ecx
    adc $0, %edx
    mov %edx, %ebx
    mov 20(%esp), %eax
    mul %edi
    add %eax, %ecx
    adc %edx, %ebx
    mov %edi, %eax
    sbb %edi, %edi
    mul %esi
    sub %edi, %edx
    add %ebx, %eax
    adc $0, %edx
    test $0x100000, %edx
    jnz 1f
    add %ecx, %ecx
    adc %eax, %eax
    adc %edx, %edx
    dec %ebp
1:  cmpl $0, 28(%esp)
    setne %bl
    or %bl, %cl
    shl $20, %ebp
    round_to_even %eax, %ecx
    adc $0, %eax
    adc %ebp, %edx
    restore_four
    ret
8:  find_zero_factor
    jmp {multiply_f64}
.Lfirst_is_tiny:
    times_zero 4, 12
.Lsecond_is_tiny:
    times_zero 12, 4

with_fpu __divdf3, 8, fdiv
    jmp {divide_f64}

with_fpu sqrt, 8, fsqrt
    jmp {root_f64}

float_routine sin
    jmp {sin_f64}

float_routine cos
    jmp {cos_f64}
