// All of the runtime's x87 code.
//
// An operation holds one register, and neither reads the status nor changes the settings, so a
// handler may use the FPU in the middle of it with nothing saved. Whatever goes wrong, even running
// out of registers, gives a NaN, and software works out every NaN again.

// Starts `name` with the FPU's way. Software's is to follow. `negated` negates the last argument.
.macro with_fpu name, size, operation, negated
    float_section \name
    guarded_until .Lsoftware\@
    .ifnb \negated
    float_entry \negated
    xorb $0x80, 3 + 2 * \size(%esp)
    .endif
    float_entry \name
    cmpb $0, {MODES} + \size / 8
    jle .Lno_fpu\@
    .ifc \name, __muldf3
    find_zero_factor                // a zero from the FPU may have been rounded twice
    .endif
    sub $\size, %esp

    .if \size == 4
    // With over twice the bits in between, rounding twice does no harm.
    flds 8(%esp)
    .ifc \operation, fsqrt
    fsqrt
    .else
    \operation\()s 12(%esp)
    .endif
    fstps (%esp)
    pop %eax
    lea (%eax, %eax), %ecx
    cmp $0xFF000000, %ecx

    .else
    fldl 12(%esp)
    .ifc \operation, fsqrt
    fsqrt
    .else
    \operation\()l 20(%esp)
    .endif
    fstpl (%esp)
    pop %eax
    pop %edx
    .ifnb \negated                  // a subnormal sum is exact
    lea (%edx, %edx), %ecx
    cmp $0xFFE00000, %ecx
    .else                           // but another result that small was rounded twice
    lea -0x400000(, %edx, 2), %ecx
    cmp $0xFFE00000 - 0x400000, %ecx
    .endif
    .endif

    ja .Lsoftware\@
    ret
.Lchoose\@:
    call {choose}
    jmp \name
.Lno_fpu\@:
    je .Lchoose\@
.Lsoftware\@:
.endm

.macro try_operation operation, suffix, size, index
    fld\suffix (%eax)
    \operation\suffix \size(%eax)
    fstp\suffix \index * \size(%edx)
.endm

.macro try_operations suffix, size
    mov 4(%esp), %eax
    mov 8(%esp), %edx
    try_operation fadd, \suffix, \size, 0
    try_operation fmul, \suffix, \size, 1
    try_operation fdiv, \suffix, \size, 2
    fld\suffix \size(%eax)
    fsqrt
    fstp\suffix 3 * \size(%edx)
    ret
.endm

float_section __dos_fpu
guarded_until .Lfpu_end

// Without an FPU, instructions that do not wait store nothing, or all ones.
float_entry __dos_fpu_save
    mov 4(%esp), %eax
    push $-1
    fnsave (%eax)                   // also resets it
    fnstcw (%esp)
    pop %eax
    and $0x0F3F, %eax
    cmp $0x033F, %eax
    sete %al
    ret

float_entry __dos_fpu_restore
    mov 4(%esp), %eax
    fninit
    frstor (%eax)
    ret

float_entry __dos_fpu_prepare
    push $0x027F                    // to nearest, 53 bits, no exceptions
    fnclex
    fldcw (%esp)
    pop %eax
    ret

// A 287 predates IEEE 754. It shows by taking the two infinities to be equal.
float_entry __dos_fpu_is_387
    push $0
    mov $0x4000, %eax               // equal
    fld1
    fdivs (%esp)
    fld %st
    fchs
    fcompp
    fnstsw %ax
    pop %ecx
    test $0x40, %ah
    setz %al
    ret

float_entry __dos_fpu_try_f32
    try_operations s, 4
float_entry __dos_fpu_try_f64
    try_operations l, 8
.Lfpu_end:

// A memory manager or host has set CR0.TS or CR0.EM, and leaves the fault to the program. This
// changes to software for good, and skips the run of x87 instructions, whose result becomes a NaN.
float_entry __dos_fpu_fault
    push %eax
    push %ecx
    push %ds
    mov %cs, %eax
    cmp 28(%esp), %ax
    jne 5f
    mov 40(%esp), %ds               // the program's SS
    movw $-1, {VERDICT}
    movw $-1, {MODES}
    mov 24(%esp), %eax
1:  mov (%eax), %cx
    and $~4, %cl
    cmp $0x1CD9, %cx                // FSTP (%esp), of either size
    jne 3f
    movzbl (%eax), %ecx
    and $4, %ecx
    add 36(%esp), %ecx
    orl $-1, (%ecx)
    mov (%eax), %cx
3:  and $0xF8, %cl
    cmp $0xD8, %cl
    jne 4f
    add $2, %eax
    cmp $0xC0, %ch                  // on registers
    jae 1b
    test $0x40, %ch                 // with a displacement
    jz 2f
    inc %eax
2:  and $7, %ch
    cmp $4, %ch                     // through ESP
    jne 1b
    inc %eax
    jmp 1b
4:  mov %eax, 24(%esp)
    pop %ds
    pop %ecx
    pop %eax
    lretl
5:  pop %ds
    pop %ecx
    pop %eax
    jmp __dos_fault_thunks + 7 * 4
