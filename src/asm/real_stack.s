// Catches a real-mode program's stack running into its heap.
//
// There is no guard page, and the compiler can check only large frames. But the target makes every
// function start with the same five bytes, which start-up turns into a call to `check_stack`.

// `push ebp`, `mov ebp, esp`. The compiler uses the second nowhere else.
.set PROLOGUE, 0x89665566
.set PROLOGUE_END, 0xE5
// What may follow: pushes, `and esp`, then `sub esp`. A frame whose size is only a byte fits in the
// room that the linker leaves.
.set PUSH, 0x5066
.set WITH_BYTE, 0x8366
.set WITH_DWORD, 0x8166
.set SUBTRACT_FROM_ESP, 0xEC
.set CALL, 0xE8
.set STACK_TOP, 0xFFF0

.macro add_stack_checks
    mov $__functions_start, %di
1:  mov $PROLOGUE_END, %al
    mov $__text_end, %cx
    sub %di, %cx
    repne scasb
    jne 6f
    cmpl $PROLOGUE, -5(%di)
    jne 1b
    movb $CALL, -5(%di)
    mov $check_stack + 2, %ax
    sub %di, %ax
    mov %ax, -4(%di)
    andw $0, -2(%di)                // the frame's size follows the call
    mov %di, %si
2:  lodsw
    cmp $WITH_BYTE, %ax
    jne 3f
    lodsw
    jmp 2b
3:  cmp $WITH_DWORD, %ax
    je 4f
    and $~7, %ah
    cmp $PUSH, %ax
    je 2b
    jmp 1b
4:  lodsb
    cmp $SUBTRACT_FROM_ESP, %al
    lodsl
    jne 2b
    cmp $0x10000, %eax
    jb 5f
    or $-1, %ax
5:  mov %ax, -2(%di)
    jmp 1b
6:
.endm

check_stack:
    popw resume
    pushl %ebp
    mov resume, %bp
    addw $2, resume
    mov (%bp), %bp
    add $__stack_limit, %bp
    jc 1f
    cmp %bp, %sp
    mov %esp, %ebp
    jb 1f
    jmp *resume
1:  mov $STACK_TOP, %esp
    sti
    calll {undo_all}                // restoring the video mode afterwards would wipe the message
    mov $stack_overflow, %si
    print_message
    calll {exit_faulted}

.pushsection .data.start, "aw"
resume:
    .word 0
message stack_overflow, "stack overflow"
.popsection
