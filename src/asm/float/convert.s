// Conversions between the two formats and 32-bit integers. They are too short to gain from an FPU.

// The compiler itself saturates, so a number out of range may give anything.
.macro truncate_float size, bias, fraction_bits
    mov \size(%esp), %eax
    lea (%eax, %eax), %edx
    shr $\fraction_bits + 1, %edx
    mov $\bias + 31, %ecx
    sub %edx, %ecx
    cmp $31, %ecx
    ja 1f
    .if \size == 4
    cdq
    shl $8, %eax
    .else
    mov 4(%esp), %edx
    shld $11, %edx, %eax
    mov 8(%esp), %edx
    sar $31, %edx
    .endif
    or $0x80000000, %eax
    shr %cl, %eax
    xor %edx, %eax
    sub %edx, %eax
    ret
1:  xor %eax, %eax
    ret
.endm

float_routine __fixsfsi, __fixunssfsi
    truncate_float 4, 127, 23

float_routine __fixdfsi, __fixunsdfsi
    truncate_float 8, 1023, 20

// Leaves the fraction at the top of EAX, and the sign and exponent in EDX. Goes to 9 for zero.
.macro unpack_integer signed, unsigned, bias, fraction_bits
float_routine \unsigned
    mov 4(%esp), %eax
    xor %edx, %edx
    jmp 1f
float_entry \signed
    mov 4(%esp), %eax
    cdq
    xor %edx, %eax
    sub %edx, %eax
    and $1 << (31 - \fraction_bits), %edx
1:  bsr %eax, %ecx
    jz 9f
    ror %cl, %eax
    dec %eax
    lea \bias(%ecx, %edx), %edx
.endm

unpack_integer __floatsisf, __floatunsisf, 127, 23
    mov %eax, %ecx
    shrd $9, %edx, %eax
    shl $23, %ecx
    round_to_even %eax, %ecx
    adc $0, %eax
9:  ret

unpack_integer __floatsidf, __floatunsidf, 1023, 20
    shld $20, %eax, %edx
    shl $20, %eax
9:  ret

float_routine __extendsfdf2
    mov 4(%esp), %eax
    lea (1 << 23)(%eax), %ecx
    test $0xFE << 23, %ecx
    jz {widen}                      // not a normal number
    mov %eax, %edx
    sar $3, %edx
    and $0x8FFFFFFF, %edx
    add $(1023 - 127) << 20, %edx
    shl $29, %eax
    ret

float_routine __truncdfsf2
    mov 8(%esp), %edx
    lea -((1023 - 126) << 21)(, %edx, 2), %eax
    cmp $254 << 21, %eax
    jae {narrow}                    // the result is not a normal number
    shr %eax
    mov 4(%esp), %ecx
    shld $3, %ecx, %eax
    shl $3, %ecx
    and $0x80000000, %edx
    add $1 << 23, %edx
    round_to_even %eax, %ecx
    adc %edx, %eax
    ret

.text
