// Arguments are on the stack, which a routine may change. Results are in EAX, or EDX and EAX.

.macro float_section name
    .section .text.\name, "ax"
.endm

.macro float_entry names:vararg
    .irp name, \names
    .global \name
    .type \name, @function
\name:
    .endr
.endm

.macro float_routine name, aliases:vararg
    float_section \name
    float_entry \name
    .ifnb \aliases
    float_entry \aliases
    .endif
.endm

// Tells the opcode scan that the x87 code from here to `end` runs only with an FPU. It is never run.
.macro guarded_until end
    .byte 0x68, \end - . - 4        // push
    .ascii "x87"
.endm

// Leaves the carry set if the bits in `rest` round `low` up: above half, or half and it is odd.
.macro round_to_even low, rest
    bt $0, \low
    adc $0x7FFFFFFF, \rest
.endm

// Returns the product if one factor is zero and the other finite, and else goes to `otherwise`.
.macro times_zero size, infinity, otherwise
    mov \size(%esp), %eax
    mov 2 * \size(%esp), %edx
    lea (%edx, %edx), %ecx
    .if \size == 8
    or 12(%esp), %ecx
    .else
    test %ecx, %ecx
    .endif
    jz 1f
    lea (%eax, %eax), %ecx
    .if \size == 8
    or 4(%esp), %ecx
    .else
    test %ecx, %ecx
    .endif
    jnz \otherwise
    xchg %eax, %edx
1:  lea (%eax, %eax), %ecx
    cmp $\infinity << 1, %ecx
    jae \otherwise
    xor %edx, %eax
    and $0x80000000, %eax
    .if \size == 8
    mov %eax, %edx
    xor %eax, %eax
    .endif
    ret
.endm
