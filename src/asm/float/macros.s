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
