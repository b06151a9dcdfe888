// The C memory routines, on string instructions: the compiler's own take six times as long.
// The same source serves both targets, whose calls and arguments are all 32 bits wide.

.macro routine name
    .section .text.\name, "ax"
    .global \name
    .type \name, @function
\name:
.endm

// Repeats `operation` over ECX bytes at EDI, four at a time. Changes EDX.
.macro forwards operation
    mov %ecx, %edx
    cmp $32, %ecx
    jb 1f
    mov %edi, %ecx                  // a misaligned store takes two bus cycles
    neg %ecx
    and $3, %ecx
    sub %ecx, %edx
    rep \operation\()b
    mov %edx, %ecx
1:  shr $2, %ecx
    rep \operation\()l
    and $3, %edx
    jz 2f
    mov %edx, %ecx
    rep \operation\()b
2:
.endm

.macro take_three_arguments
    pushl %esi
    pushl %edi
    mov 12(%esp), %edi
    mov 16(%esp), %esi
    mov 20(%esp), %ecx
.endm

.macro return
    popl %edi
    popl %esi
    retl
.endm

routine memcpy
    take_three_arguments
copy_forwards:
    mov %edi, %eax
    forwards movs
    return

routine memmove
    take_three_arguments
    mov %edi, %eax
    sub %esi, %eax
    cmp %ecx, %eax
    jae copy_forwards
    mov %edi, %eax
    lea -1(%esi, %ecx), %esi
    lea -1(%edi, %ecx), %edi
    mov %ecx, %edx
    and $3, %ecx
    std
    rep movsb
    sub $3, %esi
    sub $3, %edi
    mov %edx, %ecx
    shr $2, %ecx
    rep movsl
    cld
    return

routine memset
    pushl %edi
    mov 8(%esp), %edi
    mov 12(%esp), %al
    mov 16(%esp), %ecx
    mov %al, %ah
    mov %eax, %edx
    shl $16, %eax
    mov %dx, %ax
    forwards stos
    mov 8(%esp), %eax
    popl %edi
    retl

routine memcmp
.global bcmp
bcmp:
    take_three_arguments
    mov %ecx, %edx
    shr $2, %ecx
    xor %eax, %eax
    repe cmpsl
    je 1f
    sub $4, %esi                    // find the byte that differs
    sub $4, %edi
    mov $4, %ecx
    jmp 2f
1:  mov %edx, %ecx
    and $3, %ecx
2:  repe cmpsb
    je 3f
    sbb %eax, %eax                  // the carry is set if the second operand is less
    or $1, %eax
    neg %eax
3:  return

routine strlen
    pushl %edi
    mov 8(%esp), %edi
    xor %eax, %eax
    or $-1, %ecx
    repne scasb
    sub 8(%esp), %edi
    lea -1(%edi), %eax
    popl %edi
    retl

.text
