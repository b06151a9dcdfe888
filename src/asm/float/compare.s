// Comparisons, whose results have the sign of the difference. An FPU would be no faster.

// Loads a float's top word, and goes to 9 for a NaN. ECX gets its magnitude's, doubled and made odd
// by any lower bit.
.macro load_number size, offset, top
    mov \offset + \size - 4(%esp), \top
    .if \size == 4
    lea (\top, \top), %ecx
    cmp $0xFF000000, %ecx
    .else
    xor %ecx, %ecx
    cmp \offset(%esp), %ecx
    mov \top, %ecx
    adc %ecx, %ecx
    cmp $0xFFE00000, %ecx
    .endif
    ja 9f
.endm

.macro compare_floats size, unordered
    load_number \size, 4, %eax
    load_number \size, (4 + \size), %edx
    xor %eax, %edx
    js 2f
    xor %eax, %edx
    sub %edx, %eax
    .if \size == 8
    jnz 1f
    mov 4(%esp), %ecx
    cmp 12(%esp), %ecx
    seta %al
    sbb $0, %eax
    .endif
1:  test %edx, %edx
    js 3f
    ret
2:  lea (%eax, %eax), %edx          // the signs differ, which decides unless both are zero
    or %edx, %ecx
    .if \size == 8
    or 4(%esp), %ecx
    .endif
    jz 4f
    or $1, %eax
    ret
3:  neg %eax
    ret
4:  xor %eax, %eax
    ret
9:  mov $\unordered, %eax
    ret
.endm

.macro comparisons kind, size
float_routine __le\kind\()2, __lt\kind\()2, __eq\kind\()2, __ne\kind\()2
    compare_floats \size, 1

float_routine __ge\kind\()2, __gt\kind\()2
    compare_floats \size, -1

float_routine __unord\kind\()2
    load_number \size, 4, %eax
    load_number \size, (4 + \size), %eax
    xor %eax, %eax
    ret
9:  mov $1, %eax
    ret
.endm

comparisons sf, 4
comparisons df, 8
