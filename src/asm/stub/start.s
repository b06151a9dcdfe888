// The stub's entry: checks the machine and the file, and picks a way into protected mode.
// The checks come first in the file, so that they survive its being cut short.

.global __dos_start
__dos_start:
ORIGIN:
    push %cs
    pop %ds
    cld
    mov $needs_386, %si
    test_for_386
    jz refuse
    mov $0x30, %ah
    int $0x21
    mov $needs_dos_3, %si
    cmp $3, %al
    jae open_self
refuse:
    print_message
    mov $0x4C01, %ax
    int $0x21

open_self:                          // the program's path follows the environment
    mov %es:0x2C, %ds
    mov $-1, %si
1:  inc %si
    cmpw $0, (%si)
    jne 1b
    lea 4(%si), %dx
    mov $0x3D20, %ax
    int $0x21
    push %cs
    pop %ds
    mov $unreadable, %si
    jc refuse
    xchg %ax, %bx
    xor %cx, %cx
    xor %dx, %dx
    mov $0x4202, %ax
    int $0x21
    push %dx
    push %ax
    popl %eax
    mov $truncated, %si
    cmp $__file_size, %eax
    jb refuse
    jmp claim_memory

message needs_386, "This program needs a 386 or later."
message needs_dos_3, "This program needs DOS 3.0 or later."
message unreadable, "This program cannot read its own .EXE file."
message truncated, "This program's .EXE file is truncated."

claim_memory:
    mov %bx, %bp
    mov $0, %cx                     // a label follows each operand that the profiler changes
image_seek_high:
    mov $__image_in_file, %dx
image_seek_low:
    mov $0x4200, %ax
    int $0x21
    note_psp
    mov $__stub_paragraphs + 0x10, %bx
    mov $0x4A, %ah
    int $0x21
    mov $no_conventional_memory, %si
    jc refuse
    mov $stack_top, %esp
    push %ds
    pop %es
    mov $__stub_bss_start, %di
    mov $stub_end - __stub_bss_start, %cx
    xor %ax, %ax
    rep stosb
    mov %bp, file
    mov %cs, stub_segment

try_dpmi:
    mov $0x1687, %ax
    int $0x2F
    test %ax, %ax
    jnz become_host
    test $1, %bl                    // takes 32-bit programs
    jz become_host
    mov $client_end, %sp
    push %es
    push %di
    mov __dos_resident, %es
    mov $((client_end + 15) >> 4) + 0x10, %bx
    mov $0x4A, %ah
    int $0x21
    mov %si, %bx                    // paragraphs that the host wants for itself
    test %bx, %bx
    jz 1f
    mov $0x48, %ah
    int $0x21
    mov $no_conventional_memory, %si
    jc refuse
    mov %ax, %es
1:  movb $DPMI, way_in
    push %es
    hook_dos_handlers
    pop %es
    mov %sp, %bp
    mov $1, %ax
    lcallw *(%bp)
    jnc load_image
    pushfw
    push %cs
    call unhook
    push %cs
    pop %ds
    mov $dpmi_refused, %si
    jmp refuse

message no_conventional_memory, "Not enough conventional memory to run this program."
message no_extended_memory, "Not enough extended memory to run this program."
message dpmi_refused, "The DPMI host refused to run this program."
